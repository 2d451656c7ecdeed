import { largest, median, quantile, smallest } from '../../signal/statistics.ts'
import type { Observation } from './clustering.ts'
import { explainedRise, fullLoadOf, operatingStates } from './operating-states.ts'
import { CLEAR_RISE } from './rise-scale.ts'

/** Enough for a median to ignore two odd values. */
export const FEW = 5

/** A level that falls to between these shares soon after the period has ended its run-in. */
const SETTLED_SHARES = [0.3, 0.7]

/** By sensor: the RMS that counts as 1 × baseline, or an RMS as a multiple of that. */
export type BySensor = Record<string, number>

interface State {
  members: Observation[]
  /** Those of them in the known-good period. */
  known: Observation[]
  /** Of `known` alone. */
  measured: BySensor
  /** Starts as `measured`, and gains or settles as the history goes on. */
  reference: BySensor
  /** Takes over from `reference` for each sensor once its run-in is over. */
  settled: BySensor
}

/** For each observation, the baseline of its operating state at that time. */
export function referencesFor(series: Observation[], period: Observation[], picked: boolean) {
  const inPeriod = new Set(period)
  const states = operatingStates(series).map((members): State => {
    const known = members.filter((member) => inPeriod.has(member))
    const measured = referenceOf(known)
    const after = members.slice(known.length, 3 * known.length)
    const settled = picked ? {} : settledReference(measured, after)
    return { members, known, measured, reference: { ...measured }, settled }
  })
  const knownStates = states.filter(({ known }) => known.length > 0)
  const stateOf = new Map(states.flatMap((state) => state.members.map((member) => [member, state])))
  const fullLoad = fullLoadOf(series)

  const ratios: BySensor[] = []
  const references = series.map((observation) => {
    const { members, reference, settled } = stateOf.get(observation)!
    for (const [sensor, rms] of Object.entries(observation.rms)) {
      reference[sensor] ??= Math.min(
        carriedOver(sensor, members, ratios.slice(-FEW)),
        ceiling(sensor, observation, knownStates, fullLoad),
      )
      if (!inPeriod.has(observation) && rms <= settled[sensor]) reference[sensor] = settled[sensor]
    }
    ratios.push(ratiosTo(reference, observation.rms))
    return { ...reference }
  })
  return { references, states: states.length, lateStates: states.length - knownStates.length }
}

/** The median, raised where need be so that the period's own scatter and run-in stay normal. */
function referenceOf(period: Observation[]): BySensor {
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

function settledReference(reference: BySensor, after: Observation[]): BySensor {
  if (after.length < 2 * FEW) return {}
  const [least, most] = SETTLED_SHARES
  return Object.fromEntries(
    Object.entries(referenceOf(after)).filter(
      ([sensor, rms]) => rms > least * reference[sensor] && rms < most * reference[sensor],
    ),
  )
}

/**
 * For a state or a sensor first met after the known-good period. The machine is taken to be as worn
 * just after the change as just before it, so that earlier damage is not forgotten.
 */
function carriedOver(sensor: string, state: Observation[], recentRatios: BySensor[]): number {
  const before = recentRatios
    .map((ratios) => ratios[sensor] ?? largest(Object.values(ratios)))
    .filter(Number.isFinite)
  const wear = before.length > 0 ? Math.max(1, median(before)) : 1
  return median(valuesOf(sensor, state).slice(0, FEW)) / wear
}

/** What a change of state cannot explain is a rise, even if it came with the change. */
function ceiling(sensor: string, now: Observation, knownStates: State[], fullLoad: number): number {
  // A state of unknown speed is a guide only where there is no other.
  const withSpeed = knownStates.filter(({ known }) => known[0].rpm !== null)
  return smallest(
    (withSpeed.length > 0 ? withSpeed : knownStates).flatMap(({ known, measured }) => {
      const rms = measured[sensor]
      return rms ? [rms * explainedRise(known[0], now, fullLoad)] : []
    }),
  )
}

const valuesOf = (sensor: string, series: Observation[]) =>
  series.flatMap(({ rms }) => rms[sensor] ?? [])

export function ratiosTo(reference: BySensor, rms: BySensor): BySensor {
  const ratios: BySensor = {}
  for (const sensor in rms) if (reference[sensor]) ratios[sensor] = rms[sensor] / reference[sensor]
  return ratios
}
