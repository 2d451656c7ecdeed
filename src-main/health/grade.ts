import {
  CONFIDENT_FINDING,
  indicatorFacts,
  isBand,
  MACHINE_CLASSES,
  type Finding,
  type Indicator,
  type IndicatorGrade,
  type IndicatorValues,
  type Level,
  type Limits,
  type VerdictSource,
  type Zone,
} from '../vocabulary.ts'
import type { Baseline } from './baseline.ts'
import { fromScale, type Comparison } from './compare.ts'
import { BEARING_FAULTS } from './diagnosis/families.ts'
import {
  absoluteLimits,
  chanceRise,
  deviationOf,
  deviationsFor,
  draggedRises,
  isOverall,
  levelWithin,
  riseLimits,
  scoreOf,
  stepped,
  zoneWithin,
  type Setting,
} from './limits.ts'
import { excessesOf, isDifference, limitsOnDifference, type Excess } from './pictures.ts'
import type { Inspection, Premises, SensorReading, SensorSetUp } from './reading.ts'

/** One reason for a level. */
export interface Sign {
  source: VerdictSource
  level: Level
  /** The level with the limits lowered by the hysteresis: it must fall for the sign to clear. */
  eased: Level
  /** Null for a finding, a label or a model. */
  indicator: Indicator | null
  /** In the indicator's unit, or a model's confidence. */
  value: number | null
  /** Null for an absolute limit. */
  baseline: number | null
  /** Orders the signs of one level: the score of a rise, or a value over its first limit. */
  size: number
  /** Of a velocity that the ISO limits judge. */
  zone?: Zone
  /** Of a camera: the frame that shows it, and the named region there. */
  heat?: { frameId: number; place: string | null }
}

/** What one reading says by itself. */
export interface Grade {
  indicators: IndicatorGrade[]
  /** Each indicator's rise, and each one that has absolute limits. */
  signs: Sign[]
  findings: Finding[]
  /** The worst rise, as a multiple of the baseline. Null where there is no baseline yet. */
  score: number | null
}

export interface Situation extends Setting {
  sensor: SensorSetUp
  baseline: Baseline
  /** The rises of the last few readings, latest first. */
  earlierRises: IndicatorValues[]
  inspection: Inspection | null
  /** A recording's baseline is still being learned, and has seen little of this speed and load. */
  isNewDuty: boolean
}

export const isBearingFault = ({ fault }: Finding) => BEARING_FAULTS.some((part) => part === fault)

export const isRise = ({ baseline }: Sign) => baseline !== null

/** A limit that neither a label nor a model can overrule. */
export const isAbsolute = (sign: Sign) =>
  sign.indicator !== null &&
  !isRise(sign) &&
  sign.indicator !== 'warming' &&
  (sign.source === 'limit' || !isDifference(sign.indicator))

/** One that no knock explains, such as a velocity's or a temperature's. */
export const isOverSteadyLimit = (sign: Sign) =>
  sign.level > 0 && isAbsolute(sign) && sign.source !== 'impacts'

export const isWorse = (one: Sign, other: Sign) =>
  one.level > other.level || (one.level === other.level && one.size > other.size)

export function worstLevel(signs: Sign[], key: 'level' | 'eased' = 'level'): Level {
  let worst: Level = 0
  for (const sign of signs) if (sign[key] > worst) worst = sign[key]
  return worst
}

export const plainSign = (source: VerdictSource, level: Level, value: number | null = null) =>
  ({ source, level, eased: level, indicator: null, value, baseline: null, size: 1 }) as Sign

export function gradeReading(
  reading: SensorReading,
  compared: Comparison[],
  situation: Situation,
  premises: Premises,
): Grade {
  const { sensor, inspection } = situation
  const findings = inspection?.findings ?? []
  const confident = findings.filter(({ confidence }) => confidence >= CONFIDENT_FINDING)
  const { speed, speedUnit } = reading.duty
  const shaft = {
    rpm: speedUnit === 'rpm' ? speed : premises.rpm,
    hasDefect: confident.some(isBearingFault),
  }
  const excesses = excessesOf(inspection)
  const values =
    inspection?.warming || inspection?.picture
      ? withExcesses(reading.indicators, excesses)
      : reading.indicators

  const grade: Grade = { indicators: [], signs: [], findings, score: null }
  const deviations = deviationsFor(compared.length)
  for (const indicator of Object.keys(values) as Indicator[]) {
    const value = values[indicator]!
    const comparison = compared.find((one) => one.indicator === indicator)
    const baseline = comparison?.expectation
      ? fromScale(comparison, comparison.expectation.loudest)
      : null
    const own: IndicatorGrade = {
      indicator,
      value,
      baseline,
      limits: [null, null, null],
      level: null,
    }
    grade.indicators.push(own)

    const stated = sensor.limits[indicator]
    const absolute =
      stated ??
      limitsOnDifference(indicator, inspection) ??
      absoluteLimits(indicator, premises, shaft)
    if (absolute) {
      const size = value / (absolute.find((limit) => limit !== null) ?? Infinity)
      const source = stated ? 'limit' : absoluteSource(indicator)
      const sign = judge(own, absolute, { source, baseline: null, size }, premises)
      if (source === 'zone') sign.zone = zoneWithin(premises.zoneLimits!, value)
      if (inspection?.picture) {
        const { frameId, hottestPlace } = inspection.picture
        sign.heat = {
          frameId,
          place: excesses[indicator] ? excesses[indicator].place : hottestPlace,
        }
      }
      grade.signs.push(sign)
    }
    if (baseline === null) continue
    const rises = risesFor(comparison!, deviations, situation, premises)
    const size = scoreOf(comparison!.value - comparison!.reference!, rises)
    grade.score = Math.max(grade.score ?? 0, size)
    if (stated) continue
    const inForce = premises.boundaries ? draggedRises(rises, premises.boundaries) : rises
    const limitOf = (at: number) =>
      at < inForce.length ? fromScale(comparison!, comparison!.reference! + inForce[at]) : null
    const source = indicator === 'temperature' ? 'temperature' : 'rise'
    const limits: Limits = [limitOf(0), limitOf(1), limitOf(2)]
    grade.signs.push(judge(own, limits, { source, baseline, size }, premises))
  }
  for (const { limits } of grade.indicators) dropUndercut(limits)
  if (confident.length > 0 || inspection?.impactRate) grade.signs.push(plainSign('finding', 1))
  return grade
}

function withExcesses(indicators: IndicatorValues, excesses: ReturnType<typeof excessesOf>) {
  const rises = (Object.entries(excesses) as [Indicator, Excess][]).map(
    ([indicator, { riseK }]) => [indicator, riseK],
  )
  return { ...indicators, ...Object.fromEntries(rises) } as IndicatorValues
}

/** No value can have a level whose limit a worse level's undercuts. */
function dropUndercut(limits: Limits): void {
  if (limits[1] !== null && limits[1] >= (limits[2] ?? Infinity)) limits[1] = null
  if (limits[0] !== null && limits[0] >= (limits[1] ?? limits[2] ?? Infinity)) limits[0] = null
}

function absoluteSource(indicator: Indicator): VerdictSource {
  return indicator === 'velocity' ? 'zone' : indicator === 'impacts' ? 'impacts' : 'temperature'
}

/** Holds an indicator against some limits, which become its own where they are the lower. */
export function judge(
  own: IndicatorGrade,
  limits: Limits,
  { source, baseline, size }: Pick<Sign, 'source' | 'baseline' | 'size'>,
  { alarmLimits: { hysteresis } }: Premises,
): Sign {
  const { indicator, value } = own
  const level = levelWithin(limits, value)
  let eased = level
  for (let at = 0; at < 3; at++) {
    const limit = limits[at]
    if (limit === null) continue
    own.limits[at] = Math.min(limit, own.limits[at] ?? limit)
    // A machine that is usually just under a limit must be able to clear too.
    const room =
      own.baseline !== null && own.baseline < limit ? (limit - own.baseline) / 2 : Infinity
    if (at >= eased && value > limit - Math.min(hysteresis * limit, room)) eased = (at + 1) as Level
  }
  own.level = Math.max(own.level ?? 0, level) as Level
  return { source, level, eased, indicator, value, baseline, size }
}

/** They stand in where the class is not known. */
const USUAL_ZONES = MACHINE_CLASSES['medium-rigid'].limits

/** A resonance may double a healthy machine's vibration within a few percent of speed. */
const NEW_DUTY_ROOM = Math.LN2

/** Chance seldom takes three visits in a row each further above the baseline, and the last this far. */
const CLIMB = { from: Math.log(1.15), rise: Math.log(1.7) }

/** Whether this visit, and each of the `count` before it, has risen further than the last. */
export function isClimbing(
  { indicator, value, reference }: Comparison,
  earlierRises: IndicatorValues[],
  count = 2,
): boolean {
  let later = value - (reference ?? Infinity)
  for (let before = 0; before < count; before++) {
    const rise = earlierRises[before]?.[indicator] ?? 0
    if (rise < CLIMB.from || rise >= later) return false
    later = rise
  }
  return true
}

function risesFor(
  comparison: Comparison,
  deviations: number,
  situation: Situation,
  premises: Premises,
): number[] {
  const { indicator, expectation, reference } = comparison
  const spread = deviations * deviationOf(indicator, situation.baseline, situation)
  // Each visit's mounting is a fresh chance, so a rise that repeats needs to be less.
  let chance = chanceRise(expectation!, spread, 1)
  let least = Infinity
  for (const [before, rises] of situation.earlierRises.entries()) {
    least = Math.min(least, rises[indicator] ?? 0)
    const repeated = chanceRise(expectation!, spread, before + 2)
    if (least > repeated) chance = repeated
  }
  if (isOverall(indicator) && isClimbing(comparison, situation.earlierRises))
    chance = Math.min(chance, CLIMB.rise + 2 * expectation!.doubt)
  const rises = riseLimits(indicator, chance + (situation.isNewDuty ? NEW_DUTY_ROOM : 0), premises)

  if (indicator !== 'velocity') return rises

  const { velocityMmPerS, change } = premises.alarmLimits
  const riseBy = (mmPerS: number) => Math.log1p(mmPerS / fromScale(comparison, reference!))
  if (velocityMmPerS !== null)
    return stepped(Math.min(riseBy(velocityMmPerS), change === null ? Infinity : rises[0]), rises)
  // ISO 10816's usual alarm, a quarter of B/C over the baseline, but at most double.
  const usual = Math.min(Math.LN2, riseBy((premises.zoneLimits ?? USUAL_ZONES)[1] / 4))
  return change === null && usual > rises[0] ? stepped(usual, rises) : rises
}

/** Whether a sign may be of a wearing bearing, which has quieter spells. */
export function isOfWear({ indicator, level }: Sign, { indicators }: SensorReading): boolean {
  if (level === 0 || indicator === null) return false
  const { range } = indicatorFacts(indicator)
  return range === 'high' || (range === 'whole' && !('envelope' in indicators))
}

/** A badly seated magnet rings from about here up. */
const RINGING_BANDS = new Set<Indicator>(['band-500', 'band-710'])

/**
 * Whether one visit's rise, with no impacts, proves too little. A slight one may be chance, among a
 * route's thousands of readings. One with no finding may be a badly seated magnet if it is only at
 * high frequency, or another duty if it is only in some bands.
 */
export function needsSecondLook({ signs, findings }: Grade, reading: SensorReading): boolean {
  const isLow = ({ indicator }: Sign) =>
    indicatorFacts(indicator!).range === 'low' && !RINGING_BANDS.has(indicator!)
  const raised = signs.filter(({ level }) => level > 0)
  if (raised.length === 0 || raised.some(({ source }) => source !== 'rise')) return false
  if (reading.impulsive) return false
  if (worstLevel(raised) === 1) return true
  if (findings.length > 0) return false
  const isOnlyHigh = !raised.some(isLow) && signs.some((sign) => isRise(sign) && isLow(sign))
  return isOnlyHigh || raised.every(({ indicator }) => isBand(indicator!))
}
