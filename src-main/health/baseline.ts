import { inverse, Matrix } from 'ml-matrix'
import { sum } from '../signal/statistics.ts'
import type { Indicator, IndicatorValues } from '../vocabulary.ts'
import type { Duty } from './reading.ts'

/**
 * A baseline is a Gaussian-process regression of each indicator on the speed and the load. It works
 * on a scale on which changes add: the logarithm of an amplitude, or a temperature over 20 K.
 */
export interface Baseline {
  states: OperatingState[]
  /** Louder states that the engineer has called normal. */
  taught: OperatingState[]
  scatter: Record<string, Scatter>
  /** The first speed in each unit, and the largest load: the others are measured against them. */
  speeds: { rpm?: number; Hz?: number }
  fullLoad: number
  /** The highest frequency of its first record. */
  maxHz: number | null
  /** How many readings it has taken in. */
  count: number
  /** How many times a portable sensor has come back while it was learned. */
  visits: number
}

/** The known-good readings at about one speed and load. */
export interface OperatingState {
  duty: Duty
  /** One of their measurements, whose record stands for them. */
  exampleId: number
  count: number
  /** The mean of its readings' `visit`. */
  visit: number
  means: IndicatorValues
  counts: IndicatorValues
}

export interface Scatter {
  count: number
  /** Sums of squared errors, apart for readings above and below what was expected. */
  above: number
  below: number
  /** At 1 the indicator's baseline is complete. */
  progress: number
}

export interface Expectation {
  mean: number
  /** The mean, or that of a louder state that the engineer has called normal. */
  loudest: number
  /** The baseline's own error, as a share of one reading's variance. */
  errorShare: number
  /** One standard deviation of what the speed and the load may do that has not been seen. */
  doubt: number
}

/**
 * What is assumed until readings say otherwise: vibration goes with the speed to the power 1.5 and
 * rises by a third from no load to full load, give or take the deviations.
 */
const SPEED = { slope: 1.5, deviation: 0.6, reach: 0.1 }
const LOAD = { slope: 0.3, deviation: 0.5, reach: 0.3 }

/** Resonances bend those lines, by this much within each one's `reach`. */
const BENDING = 0.08

/**
 * Damage may grow by this much from one visit to the next while the baseline is learned. Allowing for
 * it keeps a machine that is run faster each month from passing its damage off as speed.
 */
const DRIFT = 0.15

/** One reading's deviation, for weighing the states against each other. */
const READING_DEVIATION = 0.15

/** So wide that the readings alone set the level. */
const LEVEL_VARIANCE = 100

/** Duties this near are one state: wider than a motor's slip, and a tenth of the full load. */
const SAME = { speed: 0.03, load: 0.1 }

const MOST_STATES = 16

export const newBaseline = (): Baseline => ({
  states: [],
  taught: [],
  scatter: {},
  speeds: {},
  fullLoad: 0,
  maxHz: null,
  count: 0,
  visits: 0,
})

interface Position {
  speed: number
  load: number
  /** Visits from the middle of the baseline. */
  age: number
}

/** An unknown speed or load is taken for the first that was known. */
function positionOf({ speeds, fullLoad, states }: Baseline, duty: Duty, age = 0): Position {
  const usual = speeds[duty.speedUnit]
  const load = duty.load ?? states.find((state) => state.duty.load !== null)?.duty.load ?? 0
  return {
    age,
    speed: duty.speed && usual ? Math.log(duty.speed / usual) : 0,
    load: hasLoads(states) ? Math.sign(load) * loadShare(Math.abs(load), fullLoad) : 0,
  }
}

/** A load above any so far is a new full load, so it lies beyond the old one by its own share. */
const loadShare = (load: number, fullLoad: number) =>
  fullLoad === 0 ? 1 : load > fullLoad ? 2 - fullLoad / load : load / fullLoad

const hasLoads = (states: OperatingState[]) => states.some(({ duty }) => duty.load !== null)

const trendAt = ({ speed, load }: Position) => SPEED.slope * speed + LOAD.slope * load

function covariance(one: Position, other: Position): number {
  const speeds = (one.speed - other.speed) / SPEED.reach
  const loads = (one.load - other.load) / LOAD.reach
  return (
    LEVEL_VARIANCE +
    SPEED.deviation ** 2 * one.speed * other.speed +
    LOAD.deviation ** 2 * one.load * other.load +
    DRIFT ** 2 * one.age * other.age +
    BENDING ** 2 * Math.exp(-(speeds ** 2 + loads ** 2) / 2)
  )
}

/** In widths of one state. */
const distance = (one: Position, other: Position) =>
  Math.max(
    Math.abs(one.speed - other.speed) / SAME.speed,
    Math.abs(one.load - other.load) / SAME.load,
  )

/** The regression over the states that hold one set of indicators. */
interface Fit {
  states: OperatingState[]
  positions: Position[]
  precision: number[][]
}

/** Worked out from a baseline alone, and dropped when it takes in a reading. */
const fits = new WeakMap<Baseline, Map<Indicator, Fit>>()

function fitOf(baseline: Baseline, indicator: Indicator): Fit {
  if (!fits.has(baseline)) fits.set(baseline, new Map())
  const known = fits.get(baseline)!
  if (known.has(indicator)) return known.get(indicator)!
  const states = baseline.states.filter(({ means }) => indicator in means)
  const isSame = (fit: Fit) =>
    fit.states.length === states.length && fit.states.every((state, at) => state === states[at])
  const fit = [...known.values()].find(isSame) ?? solve(baseline, states)
  known.set(indicator, fit)
  return fit
}

function solve(baseline: Baseline, states: OperatingState[]): Fit {
  const middle =
    sum(states.map(({ count, visit }) => count * visit)) / sum(states.map(({ count }) => count))
  const positions = states.map(({ duty, visit }) => positionOf(baseline, duty, visit - middle))
  const covariances = positions.map((one, row) =>
    positions.map(
      (other, column) =>
        covariance(one, other) + (row === column ? READING_DEVIATION ** 2 / states[row].count : 0),
    ),
  )
  const precision =
    states.length > 1
      ? inverse(new Matrix(covariances)).to2DArray()
      : covariances.map(([only]) => [1 / only])
  return { states, positions, precision }
}

function weigh({ states, positions, precision }: Fit, now: Position) {
  const shared = positions.map((position) => covariance(now, position))
  const weights = precision.map((row) =>
    row.reduce((total, value, at) => total + value * shared[at], 0),
  )
  let [variance, errorShare, trend] = [covariance(now, now), 0, trendAt(now)]
  for (let at = 0; at < weights.length; at++) {
    variance -= weights[at] * shared[at]
    errorShare += weights[at] ** 2 / states[at].count
    trend -= weights[at] * trendAt(positions[at])
  }
  const doubt = Math.sqrt(Math.max(0, variance - READING_DEVIATION ** 2 * errorShare))
  return { weights, errorShare, trend, doubt }
}

/** Gives what each indicator reads on the healthy machine at this duty, where that is known. */
export function expectations(baseline: Baseline, duty: Duty) {
  const now = positionOf(baseline, duty)
  const taught = baseline.taught.filter(
    (state) => distance(now, positionOf(baseline, state.duty)) <= 2,
  )
  let fit: Fit | undefined
  let weighed: ReturnType<typeof weigh>
  return (indicator: Indicator): Expectation | null => {
    const own = fitOf(baseline, indicator)
    if (own.states.length === 0) return null
    if (own !== fit) weighed = weigh((fit = own), now)
    const { weights, errorShare, doubt } = weighed
    let mean = weighed.trend
    for (let at = 0; at < weights.length; at++)
      mean += weights[at] * own.states[at].means[indicator]!
    let loudest = mean
    for (const { means } of taught) loudest = Math.max(loudest, means[indicator] ?? mean)
    return { mean, loudest, errorShare, doubt }
  }
}

/** The states at other speeds, each with how much faster this duty is, and how much louder. */
export function otherSpeeds(baseline: Baseline, duty: Duty) {
  const now = positionOf(baseline, duty)
  return baseline.states.flatMap(({ duty, means }) => {
    const then = positionOf(baseline, duty)
    const logRatio = now.speed - then.speed
    if (Math.abs(logRatio) <= SAME.speed) return []
    return { means, logRatio, gain: trendAt(now) - trendAt(then) }
  })
}

/** The highest of its speeds in this unit, or null. */
export function fastestSpeed({ states }: Baseline, unit: Duty['speedUnit']): number | null {
  return (
    Math.max(0, ...states.map(({ duty }) => (duty.speedUnit === unit && duty.speed) || 0)) || null
  )
}

export function nearestState(baseline: Baseline, duty: Duty) {
  const now = positionOf(baseline, duty)
  let nearest = { state: null as OperatingState | null, isSame: false }
  let least = Infinity
  for (const state of baseline.states) {
    const apart = distance(now, positionOf(baseline, state.duty))
    if (apart >= least) continue
    least = apart
    nearest = { state, isSame: apart <= 1 }
  }
  return nearest
}

export interface KnownGood {
  measurementId: number
  /** How many visits with a portable sensor came before it. */
  visit: number
  duty: Duty
  /** On the baseline's scale. */
  values: IndicatorValues
}

export function takeIn(baseline: Baseline, reading: KnownGood): void {
  const { speed, speedUnit, load } = reading.duty
  if (speed) baseline.speeds[speedUnit] ??= speed
  baseline.fullLoad = Math.max(baseline.fullLoad, Math.abs(load ?? 0))
  const { state, isSame } = nearestState(baseline, reading.duty)
  if (state && (isSame || baseline.states.length >= MOST_STATES)) addTo(baseline, state, reading)
  else baseline.states.push(stateOf(reading))
  baseline.count++
  fits.delete(baseline)
}

/** A state at a new duty joins the others. A louder one at a known duty stands beside it. */
export function teach(baseline: Baseline, reading: KnownGood): void {
  if (!nearestState(baseline, reading.duty).isSame) return takeIn(baseline, reading)
  const now = positionOf(baseline, reading.duty)
  const state = baseline.taught.find(({ duty }) => distance(now, positionOf(baseline, duty)) <= 1)
  if (!state) return void baseline.taught.push(stateOf(reading))
  for (const [indicator, value] of entriesOf(reading.values)) {
    state.means[indicator] = Math.max(value, state.means[indicator] ?? value)
  }
}

export const entriesOf = (values: IndicatorValues) =>
  Object.entries(values) as [Indicator, number][]

const stateOf = ({ measurementId, visit, duty, values }: KnownGood): OperatingState => ({
  duty,
  exampleId: measurementId,
  count: 1,
  visit,
  means: { ...values },
  counts: Object.fromEntries(Object.keys(values).map((indicator) => [indicator, 1])),
})

function addTo(
  baseline: Baseline,
  state: OperatingState,
  { visit, duty, values }: KnownGood,
): void {
  const shift = trendAt(positionOf(baseline, duty)) - trendAt(positionOf(baseline, state.duty))
  state.visit += (visit - state.visit) / ++state.count
  for (const [indicator, value] of entriesOf(values)) {
    const count = (state.counts[indicator] = (state.counts[indicator] ?? 0) + 1)
    const mean = state.means[indicator] ?? 0
    state.means[indicator] = mean + (value - shift - mean) / count
  }
}

/** How much higher the healthy machine reads at one duty than at another. */
export function dutyGain(baseline: Baseline, indicator: Indicator, from: Duty, to: Duty): number {
  const [before, after] = [from, to].map((duty) => expectations(baseline, duty)(indicator))
  return before && after ? after.mean - before.mean : 0
}
