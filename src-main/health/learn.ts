import { clamp } from '../signal/statistics.ts'
import { DAY_MS, type IndicatorValues } from '../vocabulary.ts'
import { nearestState, takeIn, teach, type Baseline } from './baseline.ts'
import type { Comparison } from './compare.ts'
import { isAbsolute, isClimbing, isRise, worstLevel } from './grade.ts'
import { deviationOf, isOverall, type Setting } from './limits.ts'
import { SHARES } from './operation.ts'
import { labelledHealth, type Premises, type SensorReading } from './reading.ts'
import { SPARSE_MS } from './pace.ts'
import {
  hasHealthyBaseline,
  isUnconfirmed,
  startBaselineAfresh,
  type Judged,
  type SensorState,
} from './sensor-state.ts'

/** A baseline is complete after a week, but takes at least and at most this many readings. */
const LEARNING = { ms: 7 * DAY_MS, fewest: 6, most: 300 }

/** A reading this far above the baseline may be the start of damage, and is not taken in. */
const GATE = { deviations: 3.2, least: Math.log(1.25) }

interface Sample extends Setting {
  measurementId: number
  /** Since the sensor's last reading. Null where that is not known. */
  gapMs: number | null
  /** Someone vouches for it, or there is too little baseline to doubt it. */
  isTrusted: boolean
}

const isLearning = ({ scatter }: Baseline) =>
  Object.values(scatter).some(({ progress }) => progress < 1)

/** Takes a reading that seems healthy into the baseline of each indicator that is not complete. */
export function learn(
  baseline: Baseline,
  reading: SensorReading,
  compared: Comparison[],
  sample: Sample & { isPicked?: boolean },
): boolean {
  const share = clamp((sample.gapMs ?? 0) / LEARNING.ms, 1 / LEARNING.most, 1 / LEARNING.fewest)
  let values: IndicatorValues | undefined
  for (const { indicator, value, expectation } of compared) {
    const scatter = (baseline.scatter[indicator] ??= { count: 0, above: 0, below: 0, progress: 0 })
    if (scatter.progress >= 1) continue
    if (expectation) {
      // One that belongs to a louder state, which the engineer has taught, is no scatter.
      const { mean, loudest } = expectation
      if (loudest > mean && value > (mean + loudest) / 2) continue
      const deviation = deviationOf(indicator, baseline, sample)
      const spread = Math.sqrt(1 + expectation.errorShare + (expectation.doubt / deviation) ** 2)
      const error = (value - mean) / spread
      if (!sample.isPicked) scatter.progress += share * (1 + 1e-9)
      scatter.count++
      scatter[error > 0 ? 'above' : 'below'] += error ** 2
      const gate = Math.max(GATE.least, GATE.deviations * deviation)
      if (error > gate && !sample.isTrusted) continue
    }
    values ??= {}
    values[indicator] = value
  }
  if (!values) return false
  baseline.maxHz ??= reading.span?.maxHz ?? null
  if (sample.isPortable) baseline.visits++
  takeIn(baseline, {
    measurementId: sample.measurementId,
    visit: baseline.visits,
    duty: reading.duty,
    values,
  })
  return true
}

export function complete({ scatter }: Baseline): void {
  for (const one of Object.values(scatter)) one.progress = 1
}

/** The readings that make a history where they come on one day, and that make a duty known. */
const FEWEST = { ofHistory: 4, ofDuty: 5 }

/** Under this share of its baseline, a running machine shows that the baseline was not healthy. */
const SETTLED = Math.log(0.5)

/** A probe that begins this cold is still warming up for this long. */
const WARM_UP = { coldC: 35, ms: 2 * 3_600_000 }

/**
 * A machine that has just started may grow louder for this long, by steps between these sizes and by
 * `most` in all. A baseline that has stood for `settled` readings is past that.
 */
const START_UP = {
  ms: 5 * 60_000,
  steps: [Math.log(1.15), Math.log(1.5)],
  most: Math.LN2,
  settled: 5,
}

const overallOf = ({ compared }: Judged) =>
  compared.filter(({ indicator, expectation }) => expectation && isOverall(indicator))

/** Each overall value as a multiple of its baseline. */
const sharesOf = (judged: Judged) =>
  overallOf(judged).map(({ value, expectation }) => Math.exp(value - expectation!.mean))

/** It is as faint as an idling machine, but the engineer has said that this is how it runs. */
function isCalledUsual(judged: Judged): boolean {
  if (judged.visit.label !== 0) return false
  const loudest = Math.max(...sharesOf(judged))
  return loudest >= SHARES.stopped && loudest < SHARES.idling
}

/** Damage at high frequency hardly moves the velocity, so one overall value is enough. */
const fallsFar = (judged: Judged) => sharesOf(judged).some((share) => share < SHARES.idling)

/** Whether the baseline so far should give way to one that begins with this reading. */
function isOutdated(state: SensorState, judged: Judged, wasRepaired: boolean): boolean {
  const { signs, visit, reading } = judged
  if (state.origin === 'picked' && !wasRepaired) return false
  const isWithinLimits = signs.every((sign) => sign.level === 0 || isRise(sign))
  if (state.origin === 'limit') return isWithinLimits
  if (state.origin === 'label') return labelledHealth(visit) === 'well'
  if (isWithinLimits && isCalledUsual(judged))
    return nearestState(state.baseline, reading.duty).isSame
  // The machine runs, so its first visit was the odd one.
  if (isWithinLimits && isUnconfirmed(state, judged.pace) && fallsFar(judged)) return true
  const isTurning = reading.shaftLines === true && reading.duty.speed !== null
  if (!isWithinLimits || !(wasRepaired || (isTurning && isLearning(state.baseline)))) return false
  const overall = overallOf(judged)
  return (
    worstLevel(signs) === 0 &&
    overall.length > 0 &&
    overall[wasRepaired ? 'some' : 'every'](
      ({ value, expectation }) => value - expectation!.mean < SETTLED - 2 * expectation!.doubt,
    )
  )
}

/** The step by which a recording has crept up in its first minutes, or 0. */
function warmingStep({ history, baseline, warmedBy }: SensorState, judged: Judged): number {
  const { reading, visit, grade } = judged
  const isEarly =
    (reading.time ?? Infinity) - history.since! < START_UP.ms && baseline.count < START_UP.settled
  if (!isEarly || visit.origin === 'later-piece' || worstLevel(grade.signs) > 0) return 0
  if (!nearestState(baseline, reading.duty).isSame) return 0
  const step = Math.max(
    ...overallOf(judged).map(({ value, expectation }) => value - expectation!.mean),
  )
  const [least, most] = START_UP.steps
  return step > least && step < most && warmedBy < START_UP.most ? step : 0
}

/** A probe that began cold has no baseline until it has had time to warm up. */
export function isWarmingUp({ history, origin }: SensorState, { time }: SensorReading): boolean {
  const sinceMs = (time ?? Infinity) - (history.since ?? -Infinity)
  return origin === 'first' && (history.firstC ?? Infinity) < WARM_UP.coldC && sinceMs < WARM_UP.ms
}

/** Of two unlike states that are both called healthy, the louder stays so, whichever came first. */
function keepLouder(baseline: Baseline, { reading: { duty }, visit, compared }: Judged): void {
  const louder = compared.flatMap(({ indicator, value, expectation }) =>
    expectation && value - expectation.mean < SETTLED ? [[indicator, expectation.mean]] : [],
  )
  if (louder.length === 0 || !nearestState(baseline, duty).isSame) return
  const values = Object.fromEntries(louder)
  teach(baseline, { measurementId: visit.id, visit: baseline.visits / 2, duty, values })
}

/** What a sensor learns, and so lends, must not rest on what it borrows. */
const isRaisedByItself = ({ held, signs, twins }: SensorState) =>
  held.level > 0 &&
  (twins?.kind !== 'louder' || signs.some(({ source, level }) => level > 0 && source !== 'twins'))

/** Lets a reading add to what is known of the healthy machine. Gives whether the baseline took it in. */
export function remember(state: SensorState, judged: Judged, wasRepaired: boolean): boolean {
  const { reading, visit, pace, grade } = judged
  const said = labelledHealth(visit)
  const { history } = state
  history.since ??= reading.time
  history.firstC ??= reading.indicators.temperature ?? null
  const isOverLimit = judged.signs.some(
    (sign) => sign.level > 0 && (isAbsolute(sign) || sign.source === 'finding'),
  )
  const hasRisen = grade.signs.some((sign) => sign.level > 0 && isRise(sign))

  let { compared } = judged
  const warming = state.origin === 'first' ? warmingStep(state, judged) : 0
  state.warmedBy += warming
  if (warming > 0 || isOutdated(state, judged, wasRepaired)) {
    startBaselineAfresh(state)
    compared = compared.map((one) => ({ ...one, expectation: null, reference: null }))
  }
  if (said === 'well' && state.isVouched) keepLouder(state.baseline, { ...judged, compared })
  state.isVouched ||= said === 'well'
  const { baseline } = state
  const isFirst = baseline.count === 0
  if (isFirst) state.origin = said === 'unwell' ? 'label' : isOverLimit ? 'limit' : 'first'
  const sample = {
    measurementId: visit.id,
    gapMs: pace.gapMs,
    isPortable: pace.isPortable,
    seconds: reading.span?.seconds ?? null,
    isTrusted: said === 'well' || judged.isNewDuty,
  }
  if (visit.origin !== 'later-piece') {
    const spansVisits = history.count > 0 && (pace.gapMs ?? 0) > SPARSE_MS
    history.isEnough ||=
      ++history.count >= FEWEST.ofHistory || spansVisits || said === 'well' || wasRepaired
  }
  if (said === 'well' && !isFirst && (hasRisen || isCalledUsual(judged))) {
    const values = Object.fromEntries(compared.map(({ indicator, value }) => [indicator, value]))
    teach(baseline, {
      measurementId: visit.id,
      visit: baseline.visits / 2,
      duty: reading.duty,
      values,
    })
    return false
  }
  const seemsWell = said !== 'unwell' && !isOverLimit && !isRaisedByItself(state)
  const isTaken = isFirst || (!hasRisen && (seemsWell || !hasHealthyBaseline(state)))
  // A steady climb would drag the baseline up behind it.
  const climbs =
    !isFirst &&
    !sample.isTrusted &&
    overallOf(judged).some((one) => isClimbing(one, judged.earlierRises, 1))
  return isTaken && !climbs && learn(baseline, reading, compared, sample)
}

/**
 * A recording's baseline is still being learned, and has seen little of this speed and load. A probe's
 * must first see a whole day, with its shifts and its weather, unless its limit has been stated.
 */
export function isNewDuty(
  { baseline, history }: SensorState,
  { reading, pace }: Pick<Judged, 'reading' | 'pace'>,
  { alarmLimits }: Premises,
): boolean {
  if (pace.isAlone || !isLearning(baseline)) return false
  const ageMs = (reading.time ?? Infinity) - (history.since ?? -Infinity)
  const isProbe = 'temperature' in reading.indicators && alarmLimits.temperatureK === null
  if (isProbe && ageMs < DAY_MS) return true
  const { state, isSame } = nearestState(baseline, reading.duty)
  return !isSame || (baseline.states.length > 1 && state!.count < FEWEST.ofDuty)
}
