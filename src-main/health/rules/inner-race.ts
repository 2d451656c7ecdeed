import { FAULT_TITLES } from '../../vocabulary.ts'
import { familyCandidate, type Part } from '../diagnosis/blows.ts'
import { strongest } from '../diagnosis/candidate.ts'
import type { Rule } from './rule.ts'

const RACE: Part = {
  rate: 'the rate at which the elements pass a point on the inner race',
  // Its sidebands give it more lines that add up.
  leastDepth: 0.3,
  moves: true,
}

export const innerRace: Rule = {
  fault: 'inner-race',
  title: FAULT_TITLES['inner-race'],
  action: 'The bearing needs replacing. Check its lubricant and the fit on its shaft.',
  detect: ({ bearing }) =>
    bearing &&
    strongest(bearing.families['inner-race'].map((family) => familyCandidate(family, RACE))),
}
