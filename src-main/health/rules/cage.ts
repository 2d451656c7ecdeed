import { FAULT_TITLES } from '../../vocabulary.ts'
import { explainsCageBeat, familyCandidate, isVolley, type Part } from '../diagnosis/blows.ts'
import { isBearingFault } from '../diagnosis/families.ts'
import type { Rule } from './rule.ts'

export const CAGE: Part = {
  rate: 'the rate at which the cage turns',
  // A sound cage wanders a little.
  leastDepth: 0.3,
  moves: true,
}

export const cage: Rule = {
  fault: 'cage',
  title: FAULT_TITLES.cage,
  action:
    'Inspect the bearing and its lubricant soon, and replace it if the cage is worn: a cage can fail with little warning.',
  detect({ bearing, earlier }) {
    const deepest = bearing?.families.cage.at(0)
    if (!deepest || isVolley(deepest) || explainsCageBeat(earlier.filter(isBearingFault)))
      return null
    return familyCandidate(deepest, CAGE)
  },
}
