import { FAULT_TITLES } from '../../vocabulary.ts'
import { familyCandidate, type Part } from '../diagnosis/blows.ts'
import { strongest } from '../diagnosis/candidate.ts'
import type { Rule } from './rule.ts'

const RACE: Part = {
  rate: 'the rate at which the elements pass a point on the outer race',
  leastDepth: 0.2,
  moves: false,
}

export const outerRace: Rule = {
  fault: 'outer-race',
  title: FAULT_TITLES['outer-race'],
  action: 'The bearing needs replacing. Check its lubricant and the fit in its housing.',
  detect: ({ bearing }) =>
    bearing &&
    strongest(bearing.families['outer-race'].map((family) => familyCandidate(family, RACE))),
}
