import type { Unit } from '../vocabulary.ts'

export interface Channel {
  name: string
  /** From 1: the column in a table, otherwise the place in the list of channels. */
  source: number
  unit: Unit | null
  /** As the file spells it, even if unrecognised. */
  statedUnit: string | null
  rateHz: number | null
  samples: Float32Array
}

export interface Recording {
  format: string
  channels: Channel[]
  /** Milliseconds since 1970 UTC, only if the file or its name believably says. */
  time: number | null
  rpm: number | null
}

/** What a file declares about a channel before its samples are read. */
export type Heading = Omit<Channel, 'samples'>

/** The time of each sample, in a file that lists them. */
export interface Timeline {
  ticks: Float64Array
  /** Null where the file gives the times no unit. */
  secondsPerTick: number | null
  /** Where a sample stands in the file, such as "line 12". */
  placeOf(index: number): string
}

/** What each format's reader returns. Channels load on request, so unwanted ones cannot fail. */
export interface OpenedFile extends Omit<Recording, 'channels'> {
  headings: Heading[]
  load(wanted: Heading[]): { samples: Float32Array[]; timeline: Timeline | null }
}
