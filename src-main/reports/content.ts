import type { Alarm, Box, Finding, Flaw, Gap, Level, MaintenanceEvent } from '../vocabulary.ts'
import type { Method, Outlook, SpanC, Target, Unit, VerdictSource, Zone } from '../vocabulary.ts'
import type { Paper } from './options.ts'

/** What every report has. Times are milliseconds since 1970 UTC. */
export interface Cover {
  issued: number
  /** An open start is the first measurement, and an open end the time of issue. */
  period: { from: number | null; to: number | null }
  paper: Paper
  /** A PNG. */
  logo: Buffer | null
  comments: string
  recommendations: string
  /** For each level, with the plant's deadlines. */
  actions: string[]
}

/** How an asset stood at the end of the period. */
export interface Standing {
  name: string
  area: string | null
  simulated: boolean
  verdict: {
    level: Level | null
    cause: string | null
    action: string | null
    since: number | null
    dueBy: number | null
    stopped: boolean
    reasons: string[]
    disagreement: string | null
    cautions: string[]
    overrule: { note: string } | null
  }
  /** Of the measurement that the verdict rests on. Null where it has no date. */
  measuredAt: number | null
  outlook: Outlook | null
}

/** What happened to one asset or to several during the period, oldest first. */
export interface Log {
  events: (MaintenanceEvent & { asset?: string })[]
  alarms: (Alarm & { asset?: string })[]
  gaps: (Gap & { asset?: string })[]
}

export interface HealthReport extends Cover, Standing {
  sources: { source: VerdictSource; level: Level | null; text: string }[]
  /** Each fault once, as its first sensor shows it. */
  findings: (Finding & { sensors: string[]; spectrum: Plot | null })[]
  /** In the period, and those that no period can hold. */
  counts: { measurements: number; undated: number }
  latest: { files: string; rpm: number | null; load: number | null } | null
  /** The first one goes on page one. */
  trends: Plot[]
  values: { measuredAt: number | null; baselineCount: number; readings: Reading[] } | null
  /** What the zones are, or why there are none. */
  zones: string
  spectra: Plot[]
  /** What the diagnosis could not conclude. */
  limits: string[]
  thermograms: ThermalEvidence[]
  log: Log
  models: ModelQuality[]
}

export interface PlantReport extends Cover {
  /** Worst first. `isDue` to be measured is said only of the present. */
  assets: (Standing & { measured: boolean; isDue: boolean })[]
  log: Log
}

export interface Plot {
  title: string
  x: { kind: 'date' | 'elapsed' | 'order' | 'frequency'; title: string; range: [number, number] }
  /** With `levels`, the values are levels. */
  y: { title: string; levels?: boolean }
  /** A `faint` line is there to compare with. */
  lines: { name: string; points: [x: number, y: number][]; faint?: boolean }[]
  /** Ascending. */
  limits: { label: string; value: number; level: Level }[]
  /** The weightiest first. */
  marks: { label: string; x: number }[]
  caption: string
}

export interface Reading {
  sensor: string
  unit: Unit
  flaw: Flaw | null
  zone: Zone | null
  /** Each is the latest value, then the baseline's. */
  rms: Compared
  peak: Compared
  kurtosis: Compared
  velocityMmPerS: Compared
}

export type Compared = [latest: number | null, baseline: number | null]

export interface ThermalEvidence {
  camera: string
  /** The frame, then its baseline if it has one. Boxes are in pixels of `width` × `height`. */
  pictures: { png: Buffer; width: number; height: number; time: number | null }[]
  /** Null for a palette picture, which holds no temperatures. */
  span: SpanC | null
  regions: {
    name: string
    box: Box | null
    maxC: number | null
    meanC: number | null
    riseK: number | null
  }[]
  /** The rise and its priority, or why there is none. */
  summary: string
  settings: [name: string, value: string][]
}

export interface ModelQuality {
  target: Target
  method: Method
  trainedAt: number
  sensors: string[]
  classes: string[]
  classCounts: number[]
  meaning: string
  /** The model's own, and the yardstick's. */
  results: {
    method: Method
    accuracy: number
    macroPrecision: number
    macroRecall: number
    macroF1: number
    perClass: { precision: number; recall: number; f1: number; tested: number }[]
    confusion: number[][]
    withoutSensor: { sensor: string; accuracy: number }[]
  }[]
}
