import {
  indicatorUnit,
  MACHINE_CLASSES,
  type Indicator,
  type IndicatorValues,
  type Limits,
} from '../vocabulary.ts'
import { entriesOf, newBaseline, type Baseline, type OperatingState } from './baseline.ts'
import { compare, fromScale, type Comparison } from './compare.ts'
import { judge, worstLevel, type Grade, type Sign } from './grade.ts'
import { isOverall, SCORE_BOUNDARIES } from './limits.ts'
import { QUIET, SHARES } from './operation.ts'
import type { Premises, SensorReading, SensorSetUp } from './reading.ts'
import { hasHealthyBaseline, type SensorState } from './sensor-state.ts'

/** What a baseline rests on, the weakest first: one visit, a history, or the engineer's word. */
export const TRUST = { visit: 0, history: 1, engineer: 2 } as const

/** What a sensor lends to the same point on its twins. */
export interface LentBaseline {
  trust: (typeof TRUST)[keyof typeof TRUST]
  baseline: Baseline
  /** Of each of its indicators. */
  units: Partial<Record<Indicator, string>>
}

/** How a sensor with no history of its own compares with its twins. */
export interface TwinStanding {
  /** `louder` lasts: such a sensor's own past is no healthy baseline. */
  kind: 'alike' | 'unsettled' | 'louder'
  twins: string[]
}

/** Lines and bands differ too much between healthy machines, each of which has its own resonances. */
const isLent = (indicator: Indicator) => isOverall(indicator) || indicator === 'envelope'

/** A microphone also hears its neighbours, and a probe its room. */
const canLend = ({ kind, unit }: SensorSetUp) =>
  (kind === 'vibration' || kind === 'displacement') && unit !== 'unknown'

/** Each change has the twins graded again, so what a new reading hardly moves is lent unchanged. */
const COARSE = { step: 0.05, readings: 4 }

function coarse({ duty, count, means }: OperatingState): OperatingState {
  const lent = entriesOf(means).flatMap(([indicator, mean]) =>
    isLent(indicator) ? [[indicator, Math.round(mean / COARSE.step) * COARSE.step]] : [],
  )
  const rest = { exampleId: 0, visit: 0, counts: {} }
  return { duty, count: Math.min(count, COARSE.readings), means: Object.fromEntries(lent), ...rest }
}

/** A standby machine, read while it stood, would make its running twin look damaged. */
function mayHaveStood(means: IndicatorValues): boolean {
  const telling = entriesOf(QUIET).filter(([indicator]) => indicator in means)
  return telling.length > 0 && telling.every(([one, quiet]) => Math.exp(means[one]!) < quiet)
}

/** It comes from the sensor's own readings alone, so that twins do not chase each other's verdicts. */
export function lentBy(state: SensorState, sensor: SensorSetUp): LentBaseline | null {
  if (!canLend(sensor) || !hasHealthyBaseline(state)) return null
  const { states, taught, speeds, fullLoad, maxHz } = state.baseline
  const isVouched = state.isVouched || state.origin === 'picked'
  const running = states.filter(({ means }) => isVouched || !mayHaveStood(means))
  if (running.length === 0) return null
  const lent = { states: running.map(coarse), taught: taught.map(coarse), speeds, fullLoad, maxHz }
  const indicators = lent.states.flatMap(({ means }) => entriesOf(means).map(([name]) => name))
  return {
    trust: isVouched ? TRUST.engineer : state.history.isEnough ? TRUST.history : TRUST.visit,
    baseline: { ...newBaseline(), ...lent },
    units: Object.fromEntries(indicators.map((name) => [name, indicatorUnit(name, sensor.unit)])),
  }
}

/**
 * Multiples of the twins' baseline above which a reading is mild and moderate. Healthy twins differ
 * by more than one machine does from visit to visit, so these lie a level above a sensor's own
 * limits. They are Millwright's own, and were not fitted to records. Twins alone stop no machine.
 */
const TWIN_RATIOS = { overall: [2.5, 5], envelope: [4, 8] }

/** A twin that ran at a speed or a load far from this one cannot show that a reading is normal. */
const MOST_DOUBT = 0.15

/** Each indicator beside the middle twin's baseline; of two in the middle, the quieter one's. */
function besideTwins(reading: SensorReading, sensor: SensorSetUp, lent: LentBaseline[]) {
  const setting = { isFrame: false, isPortable: true, roomC: 0 }
  const all = lent.flatMap(({ baseline, units }) =>
    compare(baseline, reading, setting).filter(
      ({ indicator, expectation }) =>
        expectation && units[indicator] === indicatorUnit(indicator, sensor.unit),
    ),
  )
  const room = ({ value, expectation }: Comparison) =>
    expectation!.loudest + 2 * expectation!.doubt - value
  return [...Map.groupBy(all, ({ indicator }) => indicator).values()].map(
    (some) => some.sort((one, other) => room(one) - room(other))[(some.length - 1) >> 1],
  )
}

function limitsOf(one: Comparison, isProven: boolean, { zoneLimits }: Premises): Limits {
  const { loudest, doubt } = one.expectation!
  const usual = fromScale(one, loudest + 2 * doubt)
  const [mild, moderate] = TWIN_RATIOS[isOverall(one.indicator) ? 'overall' : 'envelope']
  // A machine that runs as smoothly as a new one is not faulted for having a smoother twin.
  const least =
    one.indicator === 'velocity' ? (zoneLimits ?? MACHINE_CLASSES.small.limits)[0] : -Infinity
  const limit = (ratio: number) => Math.max(ratio * usual, (least * ratio) / mild)
  return [limit(mild), isProven ? limit(moderate) : null, null]
}

function isAlike({ value, expectation }: Comparison): boolean {
  const { mean, loudest, doubt } = expectation!
  return (
    doubt < MOST_DOUBT &&
    value - loudest <= Math.log(SCORE_BOUNDARIES[0]) &&
    value - mean >= Math.log(SHARES.idling)
  )
}

interface Judging {
  reading: SensorReading
  sensor: SensorSetUp
  state: SensorState
  /** The reading's own, whose indicators take the twins' limits too. */
  grade: Grade
}

/**
 * Until a sensor has a history, its twins' baseline stands in. Gives the signs against that, and
 * notes how the sensor stands. One that was louder than they are goes on being held against them.
 */
export function signsBesideTwins({ reading, sensor, state, grade }: Judging, premises: Premises) {
  const wasLouder = state.twins?.kind === 'louder' && !state.isVouched
  const lent = (canLend(sensor) && premises.twins.get(sensor.id)) || []
  state.twins = null
  if (lent.length === 0 || (state.history.isEnough && !wasLouder)) return []

  const isProven = lent.every(({ trust }) => trust > TRUST.visit)
  const compared = besideTwins(reading, sensor, lent)
  const signs = compared.flatMap((one): Sign[] => {
    const own = grade.indicators.find(({ indicator }) => indicator === one.indicator)!
    if (sensor.limits[one.indicator]) return []
    const baseline = fromScale(one, one.expectation!.loudest)
    own.baseline ??= baseline
    const limits = limitsOf(one, isProven, premises)
    const size = own.value / limits[0]!
    return [judge(own, limits, { source: 'twins', baseline, size }, premises)]
  })
  const isWhole =
    compared.length === entriesOf(reading.indicators).filter(([one]) => isLent(one)).length
  const isLike = isProven && isWhole && compared.length > 0 && compared.every(isAlike)
  state.twins = {
    kind: wasLouder || worstLevel(signs) > 0 ? 'louder' : isLike ? 'alike' : 'unsettled',
    twins: lent.map(({ asset }) => asset),
  }
  return signs
}
