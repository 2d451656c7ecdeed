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
  /** Where the two disagree. */
  trusts?: 'header' | 'path'
  /** For those that have no time. Null stores them undated. */
  time?: number | null
  isIgnored?: boolean
}

/** What the user has said about one folder. Nothing of it is kept until the folder is imported. */
export interface InboxAnswer {
  rule?: InboxRule
  file?: FileAnswer
  newAsset?: string
  /** The new asset's. */
  tag?: string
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
  tag?: string
  /** The assets that the files are for, or may be for. */
  assets: string[]
  /** Trusting one of these would answer it. */
  sources?: ('header' | 'path')[]
  lacks?: ('unit' | 'rateHz' | 'dateOrder' | 'scaling')[]
  /** How many columns the files have, where none has a name. */
  unnamedColumns?: number[]
  /** A camera gives every machine's pictures the same folder and prefix. */
  hasPictures?: boolean
  files: string[]
}

/** The answer that makes a new asset or sensor of what the files name, if they name one. */
export function asNamed({ kind, word, newName, tag }: InboxQuestion): InboxAnswer | undefined {
  if (newName === undefined) return undefined
  if (kind === 'unknown-sensor') return { newSensor: newName }
  return { newAsset: newName, tag, rule: { kind: 'asset', word, asset: newName } }
}

export function statedText({ unit, rateHz, scaling, dateOrder, channels = [] }: StatedReading) {
  return [
    unit && `in ${unit}`,
    ...channels.map(({ source, unit }) => `column ${source} in ${unit}`),
    rateHz && `at ${rateHz} Hz`,
    scaling && `${scaling === 'rms' ? 'RMS' : scaling} amplitudes`,
    dateOrder?.replace('-', ' '),
  ]
    .filter(Boolean)
    .join(', ')
}

export function ruleText(rule: InboxRule): string {
  switch (rule.kind) {
    case 'pattern':
      return `Paths are read by the pattern ${rule.word}`
    case 'asset':
      return `"${rule.word}" is the asset "${rule.asset}"`
    case 'sensor':
      return `"${rule.word}" is the sensor "${rule.sensor}" of ${rule.asset ? `"${rule.asset}"` : 'any asset'}`
    case 'reading':
      return `The ${rule.word} are read so: ${statedText(rule.reading)}`
    case 'ignore':
      return `The files of "${rule.word}" are ignored`
  }
}
