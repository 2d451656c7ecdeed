import { largest } from '../../signal/statistics.ts'
import type { Observation } from './clustering.ts'

/** Wider than an induction motor's slip, so that load alone does not look like a new speed. */
const SPEED_TOLERANCE = 0.06

/** As a share of the largest load seen, since the load's unit is the plant's own. */
const LOAD_TOLERANCE = 0.15

/** A faster sample rate hears more of the same vibration. */
const RATE_TOLERANCE = 0.2

const near = (a: number | null, b: number | null, tolerance: number) =>
  a === null || b === null ? a === b : Math.abs(a - b) <= tolerance

export const fullLoadOf = (series: readonly Observation[]) =>
  largest(series.map(({ load }) => Math.abs(load ?? 0)))

/** Groups observations by speed, load and sample rate, in order of first appearance. */
export function operatingStates(series: readonly Observation[]): Observation[][] {
  const loadStep = LOAD_TOLERANCE * fullLoadOf(series)
  const alike = (a: Observation, b: Observation) =>
    near(a.rpm, b.rpm, SPEED_TOLERANCE * (a.rpm ?? 0)) &&
    near(a.load, b.load, loadStep) &&
    near(a.rateHz, b.rateHz, RATE_TOLERANCE * a.rateHz)

  const states: Observation[][] = []
  for (const observation of series) {
    const state = states.find(([first]) => alike(first, observation))
    if (state) state.push(observation)
    else states.push([observation])
  }
  return states
}

/**
 * The most that going from one state to another can multiply a healthy machine's RMS by. Slowing
 * down or unloading explains no rise: it is what operators do when a machine begins to shake.
 */
export function explainedRise(from: Observation, to: Observation, fullLoad: number): number {
  const faster = from.rpm && to.rpm ? Math.max(1, to.rpm / from.rpm) : 1
  const heavier = from.load === null || to.load === null ? 0 : (to.load - from.load) / fullLoad
  const wider = Math.max(1, to.rateHz / from.rateHz)
  return faster ** 3 * (1 + 2 * (heavier > 0 ? heavier : 0)) * wider
}
