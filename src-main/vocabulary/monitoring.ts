import type { Fault } from './faults.ts'
import type { Level } from './levels.ts'
import type { Zone } from './machine.ts'
import type { VerdictSource } from './plant.ts'
import { GAP_CAUSES, SOURCE_KINDS, type Broker, type SourceSettings } from './sources.ts'

export const ALARM_KINDS = {
  level: 'Level',
  zone: 'ISO zone',
  change: 'Change from baseline',
  velocity: 'Velocity over baseline',
  temperature: 'Temperature rise',
  sensor: 'Sensor fault',
} as const
export type AlarmKind = keyof typeof ALARM_KINDS

export interface AlarmLimits {
  /** The lowest level that raises an alarm. */
  level: Exclude<Level, 0>
  zone: Exclude<Zone, 'A'>
  /** RMS, as a multiple of the baseline's. Null is the engine's own limit. */
  change: number | null
  /** Over the baseline's velocity. Null is the usual quarter of the B/C limit. */
  velocityMmPerS: number | null
  /** The rise over the baseline. Null is the engine's own limit. */
  temperatureK: number | null
  /** The kinds that are not checked. */
  off: AlarmKind[]
  /** How many measurements it takes to raise an alarm, and to clear it. */
  persistence: number
  /** The share by which a value must fall below its limit to clear. */
  hysteresis: number
}

/** What is recorded from an asset, and what is done with it. It holds no password. */
export interface MonitoringSetUp {
  sources: SourceSettings[]
  recordSeconds: number
  intervalSeconds: number
  /** The sensors that one portable sensor stands in for on a round, in order. */
  points: string[]
  limits: AlarmLimits
  publish: (Broker & { topic: string }) | null
  /** Older measurements lose their samples, but for one in every so many hours. Null keeps all. */
  thinning: { afterDays: number; keepEveryHours: number } | null
  /** Storing pauses when the disk has less than this free. */
  reserveMegabytes: number
}

export const DEFAULT_MONITORING: MonitoringSetUp = {
  sources: [],
  recordSeconds: 1,
  intervalSeconds: 30,
  points: [],
  limits: {
    level: 1,
    zone: 'C',
    change: null,
    velocityMmPerS: null,
    temperatureK: null,
    off: [],
    persistence: 3,
    hysteresis: 0.1,
  },
  publish: null,
  thinning: null,
  reserveMegabytes: 200,
}

/** Whether whole measurements arrive by themselves, so that no schedule is needed. */
export const bringsRecords = ({ kind }: Pick<SourceSettings, 'kind'>) =>
  SOURCE_KINDS[kind].delivery === 'records'

/** Times are milliseconds since 1970 UTC. */
export interface Alarm {
  id: number
  assetId: number
  /** The case that it gives notice of. */
  caseNumber: number | null
  kind: AlarmKind
  /** The sensor of a sensor fault; otherwise empty. */
  subject: string
  severity: Level
  message: string
  measurementId: number | null
  raisedAt: number
  endedAt: number | null
  /**
   * `worsened`: a more severe alarm took its place. `closed`: by the engineer. `withdrawn`: what it
   * rested on was corrected or removed.
   */
  ending: 'cleared' | 'worsened' | 'closed' | 'withdrawn' | null
  acknowledged: { by: string; at: number; why: string } | null
}

/** The sources' own causes, and the recorder's. */
export const RECORDING_GAP_CAUSES = {
  ...GAP_CAUSES,
  crashed: { title: 'Process crashed', needsUser: false },
  'disk-full': { title: 'Disk full', needsUser: false },
  'not-stored': { title: 'Could not be stored', needsUser: false },
  'not-assessed': { title: 'Stored, but not assessed', needsUser: false },
  closed: { title: 'Millwright was not running', needsUser: false },
  skipped: { title: 'Passed over', needsUser: false },
  clock: { title: 'Time of arrival used', needsUser: false },
} as const

/** A stretch in which a source, or the storing, gave nothing. */
export interface Gap {
  source: string
  since: number
  /** Null while it lasts. */
  until: number | null
  cause: keyof typeof RECORDING_GAP_CAUSES
  reason: string
  remedy: string
}

/** What monitoring makes of one measurement. */
export interface Examination {
  measurementId: number
  time: number
  /** A stopped machine has no level, zone or findings. */
  stopped: boolean
  /** The asset's verdict, with this measurement in it. */
  level: Level | null
  /** What sets the level. */
  basis: Exclude<VerdictSource, 'rise'> | 'baseline' | 'overrule' | null
  condition: string | null
  /** The model's, where the level or the condition is the model's. */
  confidence: number | null
  zone: Zone | null
  velocityMmPerS: number | null
  /** The worst sensor's RMS, as a multiple of its baseline. */
  change: number | null
  temperatureRiseK: number | null
  /** Strongest first; each fault once, at the sensor that shows it best. */
  findings: { fault: Fault; confidence: number; sensor: string; summary: string }[]
  faultySensors: { sensor: string; problem: string }[]
  notes: string[]
}

/** The Live view's waveforms span this long. */
export const LIVE_SECONDS = 3
