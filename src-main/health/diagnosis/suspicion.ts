import type { Evidence, Fault } from '../../vocabulary.ts'

/** A pattern that a rule has recognised, before it is weighed. */
export interface Suspicion {
  fault: Fault
  /** How strong it is, where 1 is just enough to be named without a baseline. */
  strength: number
  /** The most confidence that this kind of evidence can give, however strong it is. */
  ceiling: number
  evidence: Evidence
  /** The lines that grow with the damage. */
  growingHz: number[]
}

export const byStrength = (one: Suspicion, other: Suspicion) => other.strength - one.strength

/** The strongest suspicion of each fault, strongest first. */
export function strongestOfEach(suspicions: Suspicion[]): Suspicion[] {
  return suspicions
    .toSorted(byStrength)
    .filter(({ fault }, index, all) => all.findIndex((other) => other.fault === fault) === index)
}

export const hertz = (hz: number) => `${hz.toFixed(1)} Hz`
export const wholePercent = (share: number) => `${Math.round(100 * share)}%`
