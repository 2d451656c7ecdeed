import { UserError } from '../../user-error.ts'
import { typicalVibration } from '../running.ts'
import { largest } from '../../signal/statistics.ts'
import type { Observation, Period } from './clustering.ts'
import { operatingStates } from './operating-states.ts'
import { FEW, ratiosTo, referencesFor, type BySensor } from './references.ts'
import { CLEAR_RISE } from './rise-scale.ts'

/** By default the known-good period is this share of the history, and at least a few long. */
const START_SHARE = 0.1

/** A lasting rise of this ratio ends the default period early: it is no run-in. */
const EARLY_DAMAGE_RATIO = 3

/** Neighbours closer than this can vouch that a lone spike was a knock. */
const NEIGHBOUR_MS = 3_600_000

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
  const { references, states, lateStates } = referencesFor(series, period, picked !== null)
  const rises = series.map(({ rms, clippedRms }, at) =>
    worstRise(ratiosTo(references[at], rms), ratiosTo(references[at], clippedRms)),
  )

  const knocks = flattenKnocks(series, rises)
  const notes = [
    !picked &&
      `The baseline is the first ${period.length > 1 ? `${period.length} running measurements` : 'running measurement'}. If the machine was not healthy then, pick a period when it was.`,
    lateStates > 0 &&
      `${lateStates} of ${states} operating states (speed, load and sample rate) lie outside the baseline period, so their baselines are carried over from the state before.`,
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
  // Most of a short history would be baseline, so there any clear rise ends it.
  const limit = START_SHARE * usable.length < FEW ? CLEAR_RISE : EARLY_DAMAGE_RATIO
  const lastCalm = firstState.findLastIndex(
    ({ rms }) => largest(Object.values(ratiosTo(start.rms, rms))) < limit,
  )
  const damaged = firstState[lastCalm + 1]
  return damaged && lastCalm >= 0 ? period.slice(0, period.indexOf(damaged)) : period
}

/** A clipped record can prove a rise, but never that there is none. */
function worstRise(trusted: BySensor, clipped: BySensor): number | null {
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
