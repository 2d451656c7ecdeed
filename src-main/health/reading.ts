import type {
  AlarmLimits,
  Finding,
  Indicator,
  IndicatorValues,
  Level,
  Limits,
  MaintenanceEvent,
  SensorKind,
  SensorProblem,
  Unit,
  ZoneLimits,
} from '../vocabulary.ts'
import type { PictureInspection } from './pictures.ts'
import type { LentBaseline } from './twins.ts'

/** How the machine was being run. */
export interface Duty {
  speed: number | null
  /** A drive's frequency follows the speed, but cannot be compared with an rpm. */
  speedUnit: 'rpm' | 'Hz'
  load: number | null
}

/** What takes too long to work out for every reading of a continuous recording. */
export interface Inspection {
  /** Strongest first. */
  findings: Finding[]
  /** Of deep, regular impacts that no finding names, in words. */
  impactRate: string | null
  /** A frame's largest rise over its camera's baseline frame. */
  warming: { riseK: number; place: string | null; frameId: number } | null
  /** What a frame says by itself, against like parts and the air. */
  picture?: PictureInspection
  /** Why something could not be judged. */
  note: string | null
}

/** What one sensor gave at one time, reduced to its indicators. */
export interface SensorReading {
  sensorId: number
  /** Null where it is undated. */
  time: number | null
  duty: Duty
  indicators: IndicatorValues
  /** What its numbers came in, before they were converted. */
  givenUnit: Unit | null
  flaw: SensorProblem | null
  /** Of a waveform or a spectrum: how high it reaches, and one over its resolution. */
  span: { maxHz: number; seconds: number } | null
  /** Whether the shaft's lines show. Null where this reading could not show them. */
  shaftLines: boolean | null
  impulsive: boolean
  /** A blow that does not repeat stands out of the record. */
  hasTransient: boolean
  /** It came, or its numbers changed, after its measurement was labelled. */
  isUnseen: boolean
  /** `baselineId` is a measurement that shows the healthy machine at this speed. */
  inspect: ((baselineId: number | null) => Inspection) | null
}

export interface ModelAnswer {
  level: Level
  confidence: number | null
  /** The names of the sensors that it used. */
  sensors: string[]
}

/** One measurement, with what people and models have said of it. */
export interface Visit {
  id: number
  /** Its place in time order: the time, where it has one. */
  place: number
  time: number | null
  /** The time comes from a stated interval, so it gives no date. */
  spaced: boolean
  /** `stream`: more follow at once. `round`: the engineer accepted each reading. */
  origin: 'stream' | 'round' | 'record' | 'later-piece'
  /** A speed that was measured or logged, and not only typed. Zero is a stop. */
  measuredSpeed: number | null
  readings: SensorReading[]
  /** Sensors whose meter gave no number, since it was over its range. */
  overRangeIds?: number[]
  /** A person's, not clustering's. */
  label: Level | null
  condition: string | null
  /** Null without a model, or where it does not know the measurement. */
  answer: ModelAnswer | null
  predictedCondition: string | null
}

export interface SensorSetUp {
  id: number
  name: string
  kind: SensorKind
  unit: Unit
  /** A viewpoint of the infrared survey: each picture is a visit. */
  isHandHeld?: boolean
  /** The engineer's, in place of the engine's own. */
  limits: Partial<Record<Indicator, Limits>>
}

/** Scores above these are mild, moderate and a fault. */
export type Boundaries = [mild: number, moderate: number, fault: number]

/** All that grading rests on, besides the measurements. */
export interface Premises {
  sensors: Map<number, SensorSetUp>
  zoneLimits: ZoneLimits | null
  /** The asset's usual speed. */
  rpm: number | null
  alarmLimits: AlarmLimits
  /** Where the engineer has dragged them to. */
  boundaries: Boundaries | null
  /** Oldest first. */
  events: MaintenanceEvent[]
  /** The known-good measurements that the engineer picked, by how many repairs came before. */
  pickedBaseline(repairs: number): Visit[]
  /** By sensor: what its twins lend it, each with that twin's name. */
  twins: Map<number, (LentBaseline & { asset: string })[]>
  /** The level model has a score on this machine. */
  isModelTested: boolean
}

/** How users name the condition of a machine with nothing wrong. */
const HEALTHY = /^(normal|healthy|good|ok|none|baseline)\b/i

export const isUnwell = (condition: string | null) => condition !== null && !HEALTHY.test(condition)

/** What a person's labels say of the machine, if anything. */
export function labelledHealth({ label, condition }: Visit): 'well' | 'unwell' | null {
  if (label || isUnwell(condition)) return 'unwell'
  return label === 0 || condition !== null ? 'well' : null
}

/** No label excuses a reading that the engineer has not seen, nor does a model that gives it back. */
export function visitFor({ isUnseen }: SensorReading, visit: Visit): Visit {
  if (!isUnseen) return visit
  const condition = isUnwell(visit.condition) ? visit.condition : null
  return { ...visit, label: null, answer: null, condition }
}

/** Null where the date is made up or unknown. */
export const clockTimeOf = ({ time, spaced }: { time: number | null; spaced: boolean }) =>
  spaced ? null : time
