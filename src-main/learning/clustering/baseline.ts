import { UserError } from '../../user-error.ts'
import { typicalVibration } from '../running.ts'
import { largest, median, quantile } from '../statistics.ts'
import type { Observation, Period } from './clustering.ts'
import { operatingStates } from './operating-states.ts'
import { CLEAR_RISE } from './rise-scale.ts'

/** By default the known-good period is this share of the history, and at least a few long. */
const START_SHARE = 0.1
const FEW = 5

/** A lasting rise of this ratio ends the default period early: it is no run-in. */
const EARLY_DAMAGE_RATIO = 3

/** Neighbours closer than this can vouch that a lone spike was a knock. */
const NEIGHBOUR_MS = 3_600_000

/** By sensor: the RMS that counts as 1 × baseline. */
type Reference = Record<string, number>

export interface Rises {
  /** For each observation: its worst sensor's multiple of the baseline, if it can be judged. */
  rises: (number | null)[]
  period: Period
  /** The ids of lone spikes, whose rise is given as their neighbours'. */
  knocks: number[]

  notes: string[]
}

/**
 * Measures each running observation against the known-good period of its operating state. `picked`
 * holds the ids of the engineer's own period.
 */
export function risesOverBaseline(series: Observation[], picked: Set<number> | null): Rises {
  const period = picked ? pickedPeriod(series, picked) : startingPeriod(series)
  const known = new Set(period)
  const states = operatingStates(series)
  const references = new Map<Observation[], Reference>()
  for (const state of states) {
    const inPeriod = state.filter((observation) => known.has(observation))
    if (inPeriod.length > 0) references.set(state, referenceOf(inPeriod))
  }
  const lateStates = states.length - references.size

  const stateOf = new Map(states.flatMap((state) => state.map((member) => [member, state])))
  const ratios: Reference[] = []
  const rises = series.map((observation, index) => {
    const state = stateOf.get(observation)!
    const reference = references.get(state) ?? {}
    references.set(state, reference)
    for (const sensor in observation.rms) {
      reference[sensor] ??= lateReference(sensor, state, ratios.slice(-FEW), period)
    }
    ratios[index] = ratiosTo(reference, observation.rms)
    return worstRise(ratios[index], ratiosTo(reference, observation.clippedRms))
  })

  const knocks = flattenKnocks(series, rises)
  const notes = [
    !picked &&
      `The baseline is the first ${period.length} running measurements. If the machine was not healthy then, pick a period when it was.`,
    lateStates > 0 &&
      `${lateStates} of ${states.length} operating states (speed and load) lie outside the baseline period, so their baselines are carried over from the state before.`,
    knocks.length > 0 &&
      `Lone spikes between normal measurements were read as knocks: ${knocks.length}.`,
  ].filter((note) => note !== false)
  return { rises, knocks, period: { fromId: period[0].id, toId: period.at(-1)!.id }, notes }
}

function pickedPeriod(series: Observation[], picked: Set<number>): Observation[] {
  const period = series.filter(({ id, rms }) => picked.has(id) && Object.keys(rms).length > 0)
  if (period.length > 0) return period
  throw new UserError(
    'The baseline period holds no usable measurement of the running machine.',
    'Pick another period.',
  )
}

function startingPeriod(series: Observation[]): Observation[] {
  const usable = series.filter(({ rms }) => Object.keys(rms).length > 0)
  const period = usable.slice(0, Math.max(Math.ceil(START_SHARE * usable.length), FEW))
  const [firstState] = operatingStates(period)
  const start = typicalVibration(firstState, Math.min(FEW, Math.ceil(firstState.length / 2)))
  const lastCalm = firstState.findLastIndex(
    ({ rms }) => largest(Object.values(ratiosTo(start.rms, rms))) < EARLY_DAMAGE_RATIO,
  )
  const damaged = firstState[lastCalm + 1]
  return damaged && lastCalm >= 0 ? period.slice(0, period.indexOf(damaged)) : period
}

/** The median, raised where need be so that the period's own scatter and run-in stay normal. */
function referenceOf(period: Observation[]): Reference {
  const sensors = new Set(period.flatMap(({ rms }) => Object.keys(rms)))
  return Object.fromEntries(
    [...sensors].map((sensor) => {
      const values = valuesOf(sensor, period)
      const usual = median(values)
      // A handful of values shows no scatter, only which of them is the largest.
      const loud = values.length >= 4 * FEW ? quantile(values, 0.95) : usual
      return [sensor, Math.min(Math.max(usual, (1.1 * loud) / CLEAR_RISE), 2 * usual)]
    }),
  )
}

/**
 * For a state or a sensor first met after the known-good period. The machine is taken to be as worn
 * just after the change as just before it, so that damage never becomes the new normal. What the
 * change of speed and load cannot explain still counts as a rise.
 */
function lateReference(
  sensor: string,
  state: Observation[],
  recentRatios: Reference[],
  period: Observation[],
): number {
  const before = recentRatios.map((ratios) => ratios[sensor] ?? largest(Object.values(ratios)))
  const wear = Math.max(1, before.length > 0 ? median(before.filter(Number.isFinite)) || 1 : 1)
  const carried = median(valuesOf(sensor, state).slice(0, FEW)) / wear

  const known = valuesOf(sensor, period)
  if (known.length === 0) return carried
  const [{ rpm, load }] = state
  const speedRatio = rpm && period[0].rpm ? rpm / period[0].rpm : 1
  const explained = Math.max(speedRatio, 1 / speedRatio) ** 3 * (load === period[0].load ? 1.5 : 3)
  return Math.min(carried, explained * median(known))
}

const valuesOf = (sensor: string, series: Observation[]) =>
  series.flatMap(({ rms }) => rms[sensor] ?? [])

function ratiosTo(reference: Reference, rms: Record<string, number>): Reference {
  const ratios: Reference = {}
  for (const sensor in rms) if (reference[sensor]) ratios[sensor] = rms[sensor] / reference[sensor]
  return ratios
}

/** A clipped record can prove a rise, but never that there is none. */
function worstRise(trusted: Reference, clipped: Reference): number | null {
  const proven = Object.values(clipped).filter((ratio) => ratio > CLEAR_RISE)
  const ratios = [...Object.values(trusted), ...proven]
  return ratios.length > 0 ? largest(ratios) : null
}

/** Lowers each lone spike to its louder neighbour, and gives their ids. The latest is never lone. */
function flattenKnocks(series: Observation[], rises: (number | null)[]): number[] {
  const knocks: [index: number, rise: number][] = []
  for (let index = 1; index < series.length - 1; index++) {
    const [before, after] = [series[index - 1].time, series[index + 1].time]
    if (before === null || after === null || after - before > 2 * NEIGHBOUR_MS) continue
    const around = Math.max(rises[index - 1] ?? Infinity, rises[index + 1] ?? Infinity)
    if (around <= CLEAR_RISE && (rises[index] ?? 0) > CLEAR_RISE) knocks.push([index, around])
  }
  for (const [index, rise] of knocks) rises[index] = rise
  return knocks.map(([index]) => series[index].id)
}
