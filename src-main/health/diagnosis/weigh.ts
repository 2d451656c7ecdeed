import type { Fault, Finding } from '../../vocabulary.ts'
import { hertz, type Candidate } from './candidate.ts'
import { isBearingFault } from './families.ts'

/** Lines that have grown this much (8 dB) since the baseline need only half the strength. */
const GROWN = 2.5
const GROWN_WEIGHT = 2
/** Growth shows that something has changed, but faint lines are less sure of what. */
const GROWN_CEILING = 0.75

/** Lines within this of the baseline's are the machine's own, unless they are this strong. */
const UNCHANGED = 1.25
const STRONG = 1.5

/** A candidate, with what its rule calls it. */
export interface Detected extends Candidate {
  fault: Fault
  action: string
}

export interface Weighed extends Detected {
  /** How many times its lines have grown since the baseline. */
  growth: number | null
}

export const mayBeNamed = ({ strength }: Candidate) => GROWN_WEIGHT * strength >= 1

export const isNamed = ({ strength }: Candidate) => strength >= 1

const hasGrown = (growth: number | null) => growth !== null && growth >= GROWN

export function withGrowth(candidate: Detected, growth: number | null): Weighed {
  const { strength, evidence } = candidate
  // Damage anywhere in a bearing brings out faint lines of its other parts too.
  const mayMislead = strength < 1 && isBearingFault(candidate)
  if (hasGrown(growth) && !mayMislead) {
    const ceiling = strength < 1 ? Math.min(candidate.ceiling, GROWN_CEILING) : candidate.ceiling
    return { ...candidate, growth, ceiling, strength: GROWN_WEIGHT * strength }
  }
  // A velocity is held against a limit, and stays over it however long it has been there.
  const usual = growth !== null && growth < UNCHANGED && evidence.spectrum !== 'velocity'
  return { ...candidate, growth, strength: usual && strength < STRONG ? 0 : strength }
}

/** The confidence runs from 0.5 at a strength of 1 toward the ceiling. It is no probability. */
export function toFinding({
  fault,
  action,
  strength,
  ceiling,
  evidence,
  growth,
}: Weighed): Finding {
  const confidence = ceiling - (ceiling - 0.5) / strength ** 2
  return {
    fault,
    confidence: Math.round(100 * confidence) / 100,
    evidence: { ...evidence, summary: evidence.summary + growthWords(growth) },
    action,
  }
}

/** Of a bearing's candidates that are too faint to be named, strongest first. */
export function faintGrowth(candidates: Weighed[]): string[] {
  const grown = candidates.find(({ growth }) => hasGrown(growth))
  if (!grown) return []
  const [{ label, hz }] = grown.evidence.lines
  return [
    `The bearing has a line at ${hertz(hz)} (${label}) that is too faint to say which part is at fault.${growthWords(grown.growth)} Measure again soon.`,
  ]
}

function growthWords(growth: number | null): string {
  if (growth === null) return ''
  if (growth < UNCHANGED) return ' It was already there in the baseline.'
  return ` It has grown ${Number(growth.toPrecision(2))} times since the baseline.`
}
