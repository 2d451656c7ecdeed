import type { Scaling, Unit } from '../vocabulary.ts'
import type { YearLastDate } from './file-time.ts'
import type { OpenedLog } from './log/open-log.ts'
import type { OpenedSpectra } from './spectrum.ts'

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

/** Where a file's header says that it was taken, in the header's own words. */
export interface Origin {
  equipment?: string
  /** The machine's ID, where the header gives one beside its description. */
  tag?: string
  point?: string
  area?: string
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

/** Of a column of overall values or of a spectrum's lines. */
export interface ScaledHeading extends Heading {
  scaling: Scaling | null
}

/** The time of each sample, in a file that lists them. */
export interface Timeline {
  ticks: Float64Array
  /** Null where the file gives the times no unit. */
  secondsPerTick: number | null
  /** Where a sample stands in the file, such as "line 12". */
  placeOf(index: number): string
}

/** The next samples of each wanted channel. Channels may bring different numbers, or none. */
export interface Stretch {
  samples: Float32Array[]
  /** The times of these samples. Its places count from the stretch's first sample. */
  timeline: Timeline | null
  /** How much of the file has now been read, from 0 to 1, to show progress by. */
  share?: number
}

/** What each format's opener returns, or promises. */
export interface OpenedFile extends Omit<Recording, 'channels'> {
  headings: Heading[]
  origin?: Origin
  yearLast?: YearLastDate
  /** What its lines give as its date and time, even where that is no believable time. */
  statedDate?: string
  /** Where `time` is null for want of the order of day and month, which date that is. */
  timeDoubt?: string
  /** Where `time` is null, why, and what would date the file. */
  whyUndated?: string
  /** Why a rate that the file states was not taken. */
  rateDoubt?: string
  /** What was left out. */
  notes?: string[]
  /** A table with so few rows and no rate may be a small grid of temperatures. */
  isShortTable?: boolean
  /** What a file holds that claims more. It is for showing, never for storing. */
  salvage?(): Promise<OpenedFile>
  /**
   * Reads only the wanted channels, so that others cannot fail, from the start at every call.
   * A format that can be long gives stretches of a few megabytes, in which the channels advance
   * together in time: its memory then stays flat. Any other gives everything as one stretch.
   * The caller keeps the arrays, and may stop early.
   */
  read(wanted: Heading[]): Iterable<Stretch> | AsyncIterable<Stretch>
}

/** A file of numbers, by what it holds. */
export type Opened = { recording: OpenedFile } | { log: OpenedLog } | { spectra: OpenedSpectra }
