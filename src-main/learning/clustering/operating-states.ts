import { largest } from '../statistics.ts'
import type { Observation } from './clustering.ts'

/** Wider than an induction motor's slip, so that load alone does not look like a new speed. */
const SPEED_TOLERANCE = 0.06

/** As a share of the largest load seen, since the load's unit is the plant's own. */
const LOAD_TOLERANCE = 0.15

/** Groups observations by speed and load, in order of first appearance. Unknown matches any. */
export function operatingStates(series: readonly Observation[]): Observation[][] {
  const loadStep = LOAD_TOLERANCE * largest(series.map(({ load }) => Math.abs(load ?? 0)))
  const alike = (a: Observation, b: Observation) =>
    (a.rpm === null || b.rpm === null || Math.abs(a.rpm / b.rpm - 1) <= SPEED_TOLERANCE) &&
    (a.load === null || b.load === null || Math.abs(a.load - b.load) <= loadStep)

  const states: Observation[][] = []
  for (const observation of series) {
    const state = states.find(([first]) => alike(first, observation))
    if (state) state.push(observation)
    else states.push([observation])
  }
  return states
}
