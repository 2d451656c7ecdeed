import type { Fault, Finding } from '../../vocabulary.ts'
import { BEARING_FAULTS } from './families.ts'
import { hertz, type Suspicion } from './suspicion.ts'

/** Lines that have grown this much (8 dB) since the baseline need only half the strength. */
const GROWN = 2.5
const GROWN_WEIGHT = 2
/** Growth shows that something has changed, but faint lines are less sure of what. */
const GROWN_CEILING = 0.75

/** Lines within this of the baseline's are the machine's own, unless they are this strong. */
const UNCHANGED = 1.25
const STRONG = 1.5

/** How soon is for the level to say, so these suit any level. */
const ACTIONS: Record<Fault, string> = {
  'outer-race': 'The bearing needs replacing. Check its lubricant and the fit in its housing.',
  'inner-race': 'The bearing needs replacing. Check its lubricant and the fit on its shaft.',
  'rolling-element': 'The bearing needs replacing. Look for debris in the lubricant.',
  cage: 'Inspect the bearing and its lubricant soon, and replace it if the cage is worn: a cage can fail with little warning.',
  unbalance:
    'Clean the rotor and look for lost or worn parts. Confirm with a phase reading, then balance it.',
  misalignment:
    'Check the coupling and for a soft foot, then align the shafts at running temperature.',
  looseness:
    'Check the hold-down bolts, the base and the bearing’s fits and clearance. Tighten or repair, then measure again.',
  'gear-mesh':
    'Inspect the teeth, their contact pattern and the backlash, and check the oil for debris.',
}

export interface Weighed extends Suspicion {
  /** How many times its lines have grown since the baseline. */
  growth: number | null
}

export const mayBeNamed = ({ strength }: Suspicion) => GROWN_WEIGHT * strength >= 1

export const isNamed = ({ strength }: Suspicion) => strength >= 1

const hasGrown = (growth: number | null) => growth !== null && growth >= GROWN

export function withGrowth(suspicion: Suspicion, growth: number | null): Weighed {
  const { fault, strength, evidence } = suspicion
  // Damage anywhere in a bearing brings out faint lines of its other parts too.
  const mayMislead = strength < 1 && BEARING_FAULTS.some((part) => part === fault)
  if (hasGrown(growth) && !mayMislead) {
    const ceiling = strength < 1 ? Math.min(suspicion.ceiling, GROWN_CEILING) : suspicion.ceiling
    return { ...suspicion, growth, ceiling, strength: GROWN_WEIGHT * strength }
  }
  // A velocity is held against a limit, and stays over it however long it has been there.
  const usual = growth !== null && growth < UNCHANGED && evidence.spectrum !== 'velocity'
  return { ...suspicion, growth, strength: usual && strength < STRONG ? 0 : strength }
}

/** The confidence runs from 0.5 at a strength of 1 toward the ceiling. It is no probability. */
export function toFinding({ fault, strength, ceiling, evidence, growth }: Weighed): Finding {
  const confidence = ceiling - (ceiling - 0.5) / strength ** 2
  return {
    fault,
    confidence: Math.round(100 * confidence) / 100,
    evidence: { ...evidence, summary: evidence.summary + growthWords(growth) },
    action: ACTIONS[fault],
  }
}

/** Of a bearing's suspicions that are too faint to be named, strongest first. */
export function faintGrowth(suspicions: Weighed[]): string[] {
  const grown = suspicions.find(({ growth }) => hasGrown(growth))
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
