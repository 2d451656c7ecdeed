import { BAND_QUANTITIES, isOwnBand, type BandQuantity, type OwnBandIndicator } from './bands.ts'
import type { Fault } from './faults.ts'
import type { Level } from './levels.ts'
import { unitFactor, type SensorKind, type Unit } from './sensors.ts'

/** The middles of half-octave bands. They are fixed, so that records of any rate compare. */
export const BANDS_HZ = [
  16, 22, 32, 45, 63, 90, 125, 180, 250, 355, 500, 710, 1000, 1400, 2000, 2800, 4000, 5600, 8000,
  11_000, 16_000,
] as const

/** Shaft faults show below this, as velocity, and bearing wear above it, as acceleration. */
export const HIGH_FREQUENCY_HZ = 1000

export type Band = `band-${(typeof BANDS_HZ)[number]}`

export interface IndicatorFacts {
  title: string
  /** Without one, it is in the sensor's own, or in g for an accelerometer. */
  unit?: string
  /** What it listens to: all of a record, its low or its high frequencies, or heat. */
  range: 'whole' | 'low' | 'high' | 'heat' | null
}

const NAMED_INDICATORS = {
  velocity: { title: 'Velocity', unit: 'mm/s', range: 'low' },
  acceleration: { title: 'Acceleration', unit: 'g', range: 'whole' },
  displacement: { title: 'Displacement', unit: 'µm', range: 'low' },
  rms: { title: 'RMS', range: 'whole' },
  peak: { title: 'Peak', range: 'whole' },
  impacts: { title: 'Impacts', unit: 'g', range: 'high' },
  envelope: { title: 'Envelope', range: 'high' },
  '1x': { title: '1×', range: 'low' },
  '2x': { title: '2×', range: 'low' },
  bpfo: { title: 'Outer race', range: 'high' },
  bpfi: { title: 'Inner race', range: 'high' },
  bsf: { title: 'Rolling element', range: 'high' },
  ftf: { title: 'Cage', range: 'high' },
  temperature: { title: 'Temperature', unit: '°C', range: 'heat' },
  warming: { title: 'Temperature rise', unit: 'K', range: 'heat' },
  'over-like': { title: 'Over like parts', unit: 'K', range: 'heat' },
  'over-air': { title: 'Over the air', unit: 'K', range: 'heat' },
  current: { title: 'Current', unit: 'A', range: null },
} satisfies Record<string, IndicatorFacts>

export type BuiltInIndicator = keyof typeof NAMED_INDICATORS | Band

export type Indicator = BuiltInIndicator | OwnBandIndicator

/** In the order in which they are shown. */
export const INDICATORS = {
  ...NAMED_INDICATORS,
  ...Object.fromEntries(
    BANDS_HZ.map((hz) => [
      `band-${hz}`,
      {
        title: `${hz < 1000 ? `${hz} Hz` : `${hz / 1000} kHz`} band`,
        range: hz < HIGH_FREQUENCY_HZ ? 'low' : 'high',
      },
    ]),
  ),
} as Record<BuiltInIndicator, IndicatorFacts>

export const INDICATOR_NAMES = Object.keys(INDICATORS) as BuiltInIndicator[]

export function indicatorFacts(indicator: Indicator): IndicatorFacts {
  if (Object.hasOwn(INDICATORS, indicator)) return INDICATORS[indicator as BuiltInIndicator]
  const colon = indicator.indexOf(':')
  const quantity = indicator.slice(0, colon) as BandQuantity
  return { title: indicator.slice(colon + 1), ...BAND_QUANTITIES[quantity] }
}

/** Each once, in the order in which they are shown: the user's own bands last, by name. */
export function inShownOrder(indicators: Indicator[]): Indicator[] {
  const held = new Set(indicators)
  const titleOf = (indicator: Indicator) => indicatorFacts(indicator).title
  const own = [...held].filter(isOwnBand).sort((a, b) => titleOf(a).localeCompare(titleOf(b)))
  return [...INDICATOR_NAMES.filter((name) => held.has(name)), ...own]
}

export const isBand = (indicator: string): indicator is Band => indicator.startsWith('band-')

export type IndicatorValues = Partial<Record<Indicator, number>>

export function indicatorUnit(indicator: Indicator, sensorUnit: Unit): string {
  const { unit, range } = indicatorFacts(indicator)
  if (unit) return unit
  const isAcceleration = unitFactor(sensorUnit, 'g') !== null
  const isVelocity = unitFactor(sensorUnit, 'mm/s') !== null
  if (!isAcceleration && !isVelocity) return unitFactor(sensorUnit, 'µm') ? 'µm' : sensorUnit
  return range === 'low' ? 'mm/s' : 'g'
}

/** Above each, a value has that level. Null where that level has no limit. */
export type Limits = [mild: number | null, moderate: number | null, fault: number | null]

/** One indicator of one reading, in the indicator's unit. */
export interface IndicatorGrade {
  indicator: Indicator
  value: number
  /** What the healthy machine reads at this speed and load. Null while that is not known. */
  baseline: number | null
  /** The lower of the absolute ones and those over the baseline. */
  limits: Limits
  /** Null where there is no limit, or the machine was not running. */
  level: Level | null
}

export const SENSOR_PROBLEMS = {
  flat: 'gives no signal',
  clipped: 'is clipping',
  settling: 'is drifting or still settling',
  garbled: 'gives a garbled picture',
  damaged: 'has a stored record that is damaged',
  quiet: 'is far quieter than usual, though the machine runs',
  unit: 'reads far lower since its unit changed',
  stuck: 'has given the same value for over a week',
  silent: 'has stopped reporting',
} as const

export type SensorProblem = keyof typeof SENSOR_PROBLEMS

const SENSOR_ACTIONS: Partial<Record<SensorProblem, string>> = {
  damaged: 'Check the disk, and restore a backup or measure again.',
  unit: 'If the unit is wrong, correct the import. If the machine was stopped, measure it running.',
}

export const sensorAction = (problem?: SensorProblem | null) =>
  (problem && SENSOR_ACTIONS[problem]) ?? 'Check the sensor, its cable and its range.'

/** A sensor's line in the verdict. */
export interface SensorVerdict {
  id: number
  name: string
  kind: SensorKind
  /** Null while it has no baseline, or has failed. */
  level: Level | null
  problem: SensorProblem | null
}

/** `unclear`: it is much louder than at first, and nothing tells whether it stood still then. */
export const OPERATIONS = ['running', 'stopped', 'idling', 'unclear'] as const

export type Operation = (typeof OPERATIONS)[number]

/** Why a measurement's time is not believed. */
export const TIME_DOUBTS = {
  future: 'is dated in the future',
  past: 'is dated over five years before the rest',
  undated: 'has no date, where the others have',
} as const

export type TimeDoubt = keyof typeof TIME_DOUBTS

export const CASE_ENDINGS = {
  recovered: 'Back to normal',
  repaired: 'Repaired',
  'false-alarm': 'False alarm',
  closed: 'Closed by the engineer',
  withdrawn: 'Withdrawn when the data or set-up changed',
} as const

export type CaseEnding = keyof typeof CASE_ENDINGS

/** One problem on one asset. Its dates are null where its measurements have none. */
export interface Case {
  number: number
  assetId: number
  /** `sensor`: the sensor itself has failed. */
  kind: 'machine' | 'sensor'
  /** Where it shows most. */
  sensor: string | null
  fault: Fault | null
  /** What is wrong, in a few words. */
  cause: string
  /** The worst that it has reached, and when it did. */
  level: Level
  since: number | null
  status: 'open' | 'closed'
  openedAt: number | null
  dueBy: number | null
  closedAt: number | null
  ending: CaseEnding | null
}
