import type {
  FaultOrders,
  Flaw,
  Level,
  MachineClass,
  Method,
  Target,
  Unit,
  Zone,
} from '../vocabulary.ts'

/** Everything that a health report says, as plain data. Times are milliseconds since 1970 UTC. */
export interface HealthReport {
  asset: {
    name: string
    simulated: boolean
    machineClass: MachineClass | null
    faultOrders: FaultOrders | null
  }
  issued: number
  measurements: number
  /** Of the latest measurement of the running machine, like `file`, `rpm` and `severity`. */
  measuredAt: number | null
  file: string | null
  rpm: number | null
  severity: { zone: Zone; sensor: string; velocityMmPerS: number } | null
  verdict: {
    level: Level | null
    action: string | null
    confidence: number | null
    condition: string | null
    reasons: string[]
    cautions: string[]
  }
  readings: Reading[]
  /** The sensor that the trend and the spectra show. */
  plotted: { sensor: string; unit: Unit }
  trend: {
    axis: { kind: 'date' | 'elapsed' | 'order'; title: string }
    points: { x: number; rms: number; level: Level | null }[]
  }
  spectra: { latest: SpectrumLine | null; baseline: SpectrumLine | null }
  models: ModelQuality[]
}

export interface Reading {
  sensor: string
  unit: Unit
  latest: {
    rms: number
    peak: number
    kurtosis: number
    velocityMmPerS: number | null
    flaw: Flaw | null
  } | null
  baselineRms: number | null
}

export interface SpectrumLine {
  stepHz: number
  averages: number
  points: [hertz: number, peak: number][]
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
