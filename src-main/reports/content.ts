import type {
  Alarm,
  Case,
  CaseWork,
  Criticality,
  Finding,
  Gap,
  IndicatorGrade,
  Level,
  MaintenanceEvent,
  Method,
  OutcomeTally,
  Outlook,
  SensorVerdict,
  Target,
  VerdictSource,
  zoneLimitsOf,
} from '../vocabulary.ts'
import type { Paper } from './options.ts'
import type { ThermalEvidence } from './thermal-section.ts'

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

interface NamedCase extends Case, CaseWork {
  asset: string
  simulated: boolean
}

export interface ReportedCase extends NamedCase {
  /** Its `level` is the worst that it has reached, so only this shows that it has eased. */
  now: Level
  /** When it was last repaired, if the readings since are still raised. */
  failedRepairAt: number | null
  area: string | null
  tag: string | null
  criticality: Criticality | null
  /** How many it has, and the latest of them as JPEGs. */
  photographs: number
  pictures: { preview: Buffer; caption: string }[]
}

export interface CaseChange extends NamedCase {
  change: 'failed' | 'back' | 'new' | 'worse' | 'better' | 'closed'
  /** Its level in the last report and in this one. Null where it was not open. */
  was: Level | null
  is: Level | null
}

export interface PlantChanges {
  /** The time that the last report spoke of. */
  since: number
  cases: CaseChange[]
}

/** How an asset stood at the end of the period. */
export interface Standing {
  name: string
  area: string | null
  simulated: boolean
  verdict: {
    level: Level | null
    isInDoubt: boolean
    sensor: string | null
    sensors: SensorVerdict[]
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
  /** Null where no clock time is known. */
  lastMeasured: number | null
  outlook: Outlook | null
  /** Those that were open. */
  cases: ReportedCase[]
  /** Those that were active, or had cleared unseen. */
  openAlarms: Alarm[]
  /** A source that is broken or has gone silent. It is said only of the present. */
  sourceTrouble: string | null
}

/** What happened to one asset or to several during the period, oldest first. */
export interface Log {
  events: (MaintenanceEvent & { asset?: string })[]
  alarms: (Alarm & { asset?: string })[]
  gaps: (Gap & { asset?: string })[]
}

export interface HealthReport extends Cover, Standing {
  sources: { source: VerdictSource; level: Level | null; text: string }[]
  /** Each fault once, at the worst sensor that shows it. */
  findings: (Finding & { sensor: string; spectrum: Plot | null })[]
  /** In the period, and those that no period can hold. */
  counts: { measurements: number; undated: number }
  /** The measurement that the verdict rests on. */
  latest: { time: number | null; files: string[]; rpm: number | null; load: number | null } | null
  sensors: SensorReadings[]
  zones: ReturnType<typeof zoneLimitsOf>
  /** The weightiest first. One may show what set the level. */
  trends: (Plot & { isDeciding: boolean })[]
  spectra: Plot[]
  /** What the diagnosis could not conclude. */
  limits: string[]
  thermograms: ThermalEvidence[]
  log: Log
  models: ModelQuality[]
}

export interface PlantReport extends Cover {
  /** In the overview's order. That a round is due is said only of the present. */
  assets: (Standing & { measured: boolean; round: { due: boolean }; alarms: { open: number } })[]
  /** The open ones, worst and most critical first. */
  cases: ReportedCase[]
  changes: PlantChanges | null
  /** Of the cases that were closed in the period. */
  outcomes: OutcomeTally
  routes: {
    from: number
    rows: (Record<'points' | 'done' | 'due' | 'missed', number> & {
      name: string
      simulated: boolean
      share: number | null
    })[]
  }
  log: Log
}

export interface Plot {
  title: string
  x: { kind: 'date' | 'elapsed' | 'order' | 'frequency'; title: string; range: [number, number] }
  y: { title: string }
  /** A `faint` line is there to compare with. */
  lines: { name: string; points: [x: number, y: number][]; faint?: boolean }[]
  /** Ascending. They move with the baseline. */
  limits: { name: string; level: Level; points: [x: number, y: number][] }[]
  /** The weightiest first. */
  marks: { label: string; x: number }[]
  caption: string
}

/** A sensor's indicators as they last read on the running machine. */
export interface SensorReadings extends SensorVerdict {
  time: number | null
  indicators: (IndicatorGrade & { unit: string; edited: boolean })[]
}

export interface ModelQuality {
  target: Target
  method: Method
  trainedAt: number
  sensors: string[]
  classes: string[]
  classCounts: number[]
  meaning: string
  /** It was tested on too few measurements for a score, as `meaning` says. */
  isUnscored: boolean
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
