import type { Evidence } from '../../vocabulary.ts'

/** A pattern that a rule has recognised, before it is weighed. */
export interface Candidate {
  /** How strong it is, where 1 is just enough to be named without a baseline. */
  strength: number
  /** The most confidence that this kind of evidence can give, however strong it is. */
  ceiling: number
  evidence: Evidence
  /** The lines that grow with the damage. */
  growingHz: number[]
}

export const byStrength = (one: Candidate, other: Candidate) => other.strength - one.strength

export const strongest = (candidates: Candidate[]) => candidates.toSorted(byStrength).at(0) ?? null

export const hertz = (hz: number) => `${hz.toFixed(1)} Hz`
export const wholePercent = (share: number) => `${Math.round(100 * share)}%`
