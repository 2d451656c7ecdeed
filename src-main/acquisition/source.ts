import type { Workspace } from '../history/workspace.ts'
import type { Capture, Frame, GapCause, Reading, RigControls, Waveform } from '../vocabulary.ts'
import type { Clock } from './clock.ts'

/** A stretch of every channel of one device. Times are milliseconds since 1970 UTC. */
export interface Block {
  /** Rises with each connection. Samples of two runs are never neighbours. */
  run: number
  /** Counts one channel's samples through the run. */
  firstIndex: number
  /** Of the first sample. It jitters, so only `follows` proves continuity. */
  time: number
  /** Of equal length and rate, in the sensors' units. The rate is the device's true one. */
  waveforms: Waveform[]
  /** For each waveform: the most that its input can report, and whether it got there. */
  fullScales: number[]
  clipped: boolean[]
  rpm: number | null
  load: number | null
}

/** Whether `next` begins with the very sample after the last one of `previous`. */
export function follows(previous: Block, next: Block): boolean {
  const end = previous.firstIndex + previous.waveforms[0].samples.length
  return next.run === previous.run && next.firstIndex === end
}

/** Plain data and typed arrays, so that each survives a structured clone. */
export type SourceEvent =
  /** After each connection. `device` is for people to read. */
  | { type: 'connected'; time: number; device: string }
  | ({ type: 'samples' } & Block)
  | { type: 'frame'; time: number; frame: Frame }
  /**
   * No other record comes until this one is acknowledged. `file` says where it came from, and
   * `writtenAt` when that last changed. The capture's time is as the source states it, if at all.
   */
  | { type: 'record'; id: number; capture: Capture; file: string | null; writtenAt?: number }
  /** Nothing was measured from `since` on. It comes again, with that `since`, if the reason changes. */
  | { type: 'gap'; since: number; cause: GapCause; reason: string; remedy: string }
  /** Closes the gap. */
  | { type: 'resumed'; time: number }
  /** One bad file or message was passed over. */
  | {
      type: 'skipped'
      time: number
      what: string
      reason: string
      remedy: string
      writtenAt?: number
    }
  /** A replay has reached its end. */
  | { type: 'ended' }

/** What a screen captured from a sound card. */
export interface SoundBlock {
  /** The audio thread's own count of frames, so that a lost stretch shows. */
  firstIndex: number
  rateHz: number
  /** One for each input of the device, within ±1. */
  inputs: Float32Array[]
}

export type SourceCommand =
  /** The record is stored, or refused for good. */
  | { type: 'acknowledge'; id: number }
  /** The record cannot be stored now, as on a full disk. It is offered again later. */
  | { type: 'postpone'; id: number }
  | { type: 'control'; controls: Partial<RigControls> }
  | { type: 'sound'; block: SoundBlock }
  /** The screen has lost the sound card, or could not open it. */
  | { type: 'sound-lost'; cause: GapCause; reason: string; remedy: string }

/** A source waits for a returned promise, so a slow listener makes a gap and never a backlog. */
export type Listener = (event: SourceEvent) => void | Promise<void>

export interface Source {
  send(command: SourceCommand): void
  /** Settles once the device is released. No event follows the call. */
  stop(): Promise<void>
}

/** A row of a log. Most have been taken before, so its values are gathered only when asked for. */
export interface LogRow {
  time: number
  /** With the time, it tells the row from the file's others. */
  series: string
  capture(): Capture
}

/** What a source needs beyond its settings. */
export interface Surroundings {
  password?: string
  /** For replay, and for a watched folder to pass over files that the asset already holds. */
  workspace?: Workspace
  /** The asset's name. */
  asset?: string
  /** Names the session in which a broker keeps unread messages. */
  sessionName?: string
  /** For a watched folder. */
  readFile?: (path: string, reading: Reading) => Promise<Capture | LogRow[]>
  clock?: Clock
}
