import type { Reading, Unit } from './sensors.ts'

/** What the user states of files that do not say it themselves. */
export interface StatedReading extends Pick<
  Reading,
  'rateHz' | 'dateOrder' | 'scaling' | 'channels'
> {
  unit?: Unit
}

/** An answer that the inbox remembers. A later one replaces an earlier of its kind and `word`. */
export type InboxRule =
  | { kind: 'pattern'; word: string }
  | { kind: 'asset'; word: string; asset: string }
  /** Without an asset, it holds for all of them. */
  | { kind: 'sensor'; word: string; asset?: string; sensor: string }
  /** `word` describes the files: their type, their columns and the pattern that they fit. */
  | { kind: 'reading'; word: string; reading: StatedReading }
  /** An asset's or a sensor's word, whose files are left out. */
  | { kind: 'ignore'; word: string }

/** An answer for some files alone. */
export interface FileAnswer {
  files: string[]
  asset?: string
  sensor?: string
  /** For those that have no time. Null stores them undated. */
  time?: number | null
  isIgnored?: boolean
}

/** What the user has said about one folder. Nothing of it is kept until the folder is imported. */
export interface InboxAnswer {
  rule?: InboxRule
  file?: FileAnswer
  newAsset?: string
  /** A name that any asset may gain as a sensor. */
  newSensor?: string
}

export type QuestionKind =
  | 'no-asset'
  | 'unknown-asset'
  | 'several-assets'
  | 'other-area'
  | 'conflict'
  | 'no-sensor'
  | 'unknown-sensor'
  | 'reading'
  | 'undated'

/** Why some files cannot be stored yet. */
export interface InboxQuestion {
  kind: QuestionKind
  reason: string
  /** What a rule that answers it is about. */
  word: string
  /** What a new asset or sensor would be called, where that is a likely answer. */
  newName?: string
  /** The assets that the files are for, or may be for. */
  assets: string[]
  /** Of a conflict: what the header says, then what the path says. */
  sides?: { asset: string; sensor?: string }[]
  lacks?: ('unit' | 'rateHz' | 'dateOrder' | 'scaling')[]
  /** How many columns the files have, where none has a name. */
  unnamedColumns?: number[]
  files: string[]
}

/** The answer that makes a new asset or sensor of what the files name, if they name one. */
export function asNamed({ kind, word, newName }: InboxQuestion): InboxAnswer | undefined {
  if (newName === undefined) return undefined
  if (kind === 'unknown-sensor') return { newSensor: newName }
  return { newAsset: newName, rule: { kind: 'asset', word, asset: newName } }
}
