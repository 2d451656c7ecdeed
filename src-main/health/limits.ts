import {
  BANDS_HZ,
  indicatorFacts,
  isBand,
  RISE_LIMITS_K,
  type Indicator,
  type Level,
  type Limits,
  type Zone,
  type ZoneLimits,
} from '../vocabulary.ts'
import type { Baseline, Expectation } from './baseline.ts'
import type { Boundaries, Premises } from './reading.ts'

/** Below this speed ISO 10816-3 starts the band at 2 Hz instead of 10 Hz. */
const SLOW_RPM = 600

const isSlow = (rpm: number | null) => rpm !== null && rpm < SLOW_RPM

export interface Velocities {
  velocityRms: number | null
  slowVelocityRms: number | null
}

export const severityBandHz = (rpm: number | null) => [isSlow(rpm) ? 2 : 10, 1000]

/** `rpm` is the asset's first shaft's, and the sensor's own turns `shaftRatio` times as fast. */
export interface Speed {
  rpm: number | null
  shaftRatio: number
}

/** A slower shaft at the sensor sets the band, if the record is long enough for that. */
export function velocityOf(
  { velocityRms, slowVelocityRms, flaw }: Velocities & { flaw: string | null },
  { rpm, shaftRatio }: Speed,
) {
  const slowestRpm = rpm && slowVelocityRms !== null ? rpm * Math.min(1, shaftRatio) : rpm
  const inBand = isSlow(slowestRpm) ? slowVelocityRms : velocityRms
  return { velocityMmPerS: flaw ? null : inBand, bandHz: severityBandHz(slowestRpm) }
}

/** A value on a boundary takes the lower zone. */
export const zoneWithin = (limits: ZoneLimits, velocityMmPerS: number) =>
  'ABCD'[limits.filter((limit) => velocityMmPerS > limit).length] as Zone

export function levelWithin([mild, moderate, fault]: Limits, value: number): Level {
  if (value > (fault ?? Infinity)) return 3
  if (value > (moderate ?? Infinity)) return 2
  return value > (mild ?? Infinity) ? 1 : 0
}

/**
 * Peak g above 1 kHz, for 900 rpm and faster: after Emerson's manuals for its wireless sensors. A
 * named bearing defect makes the same impacts count for more.
 */
const IMPACTS_G = { unnamed: [10, 20, 40], named: [null, 6, 20], fromRpm: 900 }

/** For a bearing, or a hot part that nobody has named. */
export const TEMPERATURES_C: Limits = [80, 90, 105]

/** The limits that hold from the first reading. */
export function absoluteLimits(
  indicator: Indicator,
  { zoneLimits, alarmLimits }: Premises,
  { rpm, hasDefect }: { rpm: number | null; hasDefect: boolean },
): Limits | null {
  if (indicator === 'velocity' && zoneLimits) {
    return [alarmLimits.zone === 'B' ? zoneLimits[0] : null, zoneLimits[1], zoneLimits[2]]
  }
  if (indicator === 'impacts') {
    const scale = Math.min(1, (rpm || Infinity) / IMPACTS_G.fromRpm) ** 0.75
    return IMPACTS_G[hasDefect ? 'named' : 'unnamed'].map((g) => g && scale * g) as Limits
  }
  if (indicator === 'warming') return warmingLimitsK(alarmLimits.temperatureK)
  return indicator === 'temperature' ? TEMPERATURES_C : null
}

export const warmingLimitsK = (mildK: number | null) =>
  RISE_LIMITS_K.map((limit, at) =>
    at === 0 ? (mildK ?? limit) : Math.max(limit, mildK ?? 0),
  ) as Boundaries

/** The scores, in multiples of the baseline, above which a reading is mild, moderate and a fault. */
export const SCORE_BOUNDARIES: Boundaries = [1.5, 2.5, 5]

/** The kelvins that count as much as a factor of e in an amplitude. */
export const KELVIN_SCALE = 20

const logs = (...ratios: number[]) => ratios.map(Math.log)

/**
 * The least rises that count, on the baseline's scale. A part of the spectrum moves more than the
 * whole does, and a peak more still. By itself neither stops a machine. A bearing's line comes out of
 * nothing with the first small defect.
 */
const LEAST_RISES = {
  overall: logs(...SCORE_BOUNDARIES),
  part: logs(2, 4),
  band: logs(2, 6),
  faultLine: logs(2, 16),
  peak: logs(3, 6),
}

const OVERALL = new Set<Indicator>(['velocity', 'acceleration', 'displacement', 'rms'])

export const FAULT_LINES: Indicator[] = ['bpfo', 'bpfi', 'bsf', 'ftf']

const isPeak = (indicator: Indicator) => indicator === 'peak' || indicator === 'impacts'

export const isOverall = (indicator: Indicator) => OVERALL.has(indicator)

/** It speaks for the whole sensor, and not for one line or band. */
export const isBroad = (indicator: Indicator) =>
  isOverall(indicator) || indicator === 'envelope' || indicator === 'temperature'

function leastRises(indicator: Indicator): number[] {
  if (isOverall(indicator)) return LEAST_RISES.overall
  if (isBand(indicator)) return LEAST_RISES.band
  if (FAULT_LINES.includes(indicator)) return LEAST_RISES.faultLine
  return isPeak(indicator) ? LEAST_RISES.peak : LEAST_RISES.part
}

/**
 * The scatter that is assumed until a sensor has shown its own, and as how many readings that
 * counts. A portable sensor sits a little differently each time, which tells most at high frequency.
 */
const ASSUMED = {
  fixed: { low: 0.07, whole: 0.07, high: 0.1, heat: 0.04, readings: 4 },
  portable: { low: 0.16, whole: 0.17, high: 0.22, heat: 0.1, readings: 8 },
}

/** The largest of many samples scatters by this much more. */
const PEAK_SCATTER = 0.12

export interface Setting {
  isPortable: boolean
  /** Of the record, where there is one. */
  seconds: number | null
}

const MIDDLE_HZ = new Map(BANDS_HZ.map((hz) => [`band-${hz}`, hz as number]))

/**
 * One reading's standard deviation. A run-in errs only downward and growing damage only upward, so
 * the smaller side is the chance scatter. Where a recording's duty varies, both sides are.
 */
export function deviationOf(indicator: Indicator, baseline: Baseline, setting: Setting) {
  const scatter = baseline.scatter[indicator]
  const assumed = ASSUMED[setting.isPortable ? 'portable' : 'fixed']
  let variance = assumed[indicatorFacts(indicator).range!] ** 2
  if (isPeak(indicator)) variance += PEAK_SCATTER ** 2
  // Noise in a band scatters with one over its width times the record's length.
  if (isBand(indicator)) variance += 1 / (MIDDLE_HZ.get(indicator)! * (setting.seconds ?? 1))
  const { above = 0, below = 0 } = scatter ?? {}
  const isVaried = !setting.isPortable && baseline.states.length > 1
  const shown = isVaried ? above + below : 2 * Math.min(above, below)
  return Math.sqrt(
    (assumed.readings * variance + shown) / (assumed.readings + (scatter?.count ?? 0)),
  )
}

/** The deviations that chance exceeds once in about 10,000 readings of this many indicators. */
export const deviationsFor = (watched: number) => 3.7 + 0.25 * Math.log(watched)

/** The rise that chance does not explain in so many readings in a row. */
export const chanceRise = (
  { errorShare, doubt }: Expectation,
  spread: number,
  inARow: number,
): number => spread * Math.sqrt(1 / inARow + errorShare) + 2 * doubt

/** A level lies at least this far above the one before it. */
const LEAST_STEP = Math.log(1.3)

/** The rises that are mild, moderate and, for some indicators, a fault. */
export function riseLimits(indicator: Indicator, chance: number, premises: Premises): number[] {
  const { change, temperatureK } = premises.alarmLimits
  if (indicator === 'temperature') {
    const least = warmingLimitsK(temperatureK).map((kelvin) => kelvin / KELVIN_SCALE)
    return stepped(temperatureK ? least[0] : Math.max(least[0], chance), least)
  }
  const least = leastRises(indicator)
  const own = Math.max(least[0], chance)
  if (change === null) return stepped(own, least)
  return stepped(isOverall(indicator) ? Math.log(change) : Math.max(own, Math.log(change)), least)
}

export function stepped(mild: number, least: number[]): number[] {
  const rises = [mild]
  for (let at = 1; at < least.length; at++)
    rises.push(Math.max(least[at], rises[at - 1] + LEAST_STEP))
  return rises
}

const SCORE_STEPS = logs(...SCORE_BOUNDARIES)

/** Beyond its last limit, a part of the spectrum adds little to the score, and stays moderate. */
const PART = { slope: 0.3, highestScore: 4 }

/** Follows the broken line from zero through the points (`from`, `to`), and goes on at `slope`. */
function along(value: number, from: number[], to: number[], slope: number): number {
  const count = Math.min(from.length, to.length)
  let [x, y] = [0, 0]
  for (let at = 0; at < count; at++) {
    if (value <= from[at]) return y + ((value - x) * (to[at] - y)) / (from[at] - x)
    x = from[at]
    y = to[at]
  }
  return y + slope * (value - x)
}

/**
 * Puts any indicator's rise on one scale, on which its limits lie at `SCORE_BOUNDARIES`. For an
 * overall value that scatters little, the score is simply its multiple of the baseline.
 */
export function scoreOf(rise: number, limits: number[]): number {
  if (limits.length === 3) return Math.exp(along(rise, limits, SCORE_STEPS, 1))
  return Math.min(PART.highestScore, Math.exp(along(rise, limits, SCORE_STEPS, PART.slope)))
}

/** The rises at which the score reaches boundaries that the engineer has dragged. */
export const draggedRises = (limits: number[], boundaries: Boundaries): number[] =>
  boundaries
    .filter((score) => limits.length === 3 || score < PART.highestScore)
    .map((score) =>
      along(Math.log(score), SCORE_STEPS, limits, limits.length === 3 ? 1 : 1 / PART.slope),
    )
