import { FAULT_TITLES } from '../../vocabulary.ts'
import { explainsCageBeat, familyCandidate, isVolley, type Part } from '../diagnosis/blows.ts'
import { hertz, strongest, type Candidate } from '../diagnosis/candidate.ts'
import { isBearingFault, type Family } from '../diagnosis/families.ts'
import type { Hump } from '../diagnosis/hump.ts'
import { CAGE } from './cage.ts'
import type { Rule } from './rule.ts'

const ELEMENT: Part = {
  rate: 'the rate at which a point on one element strikes the races',
  leastDepth: 0.25,
  moves: true,
}

const HUMP = { ratio: 5, depth: 0.2, kurtosis: 1 }

export const rollingElement: Rule = {
  fault: 'rolling-element',
  title: FAULT_TITLES['rolling-element'],
  action: 'The bearing needs replacing. Look for debris in the lubricant.',
  detect({ bearing, earlier }) {
    if (!bearing) return null
    const { families, humps } = bearing
    const atSpin = [
      ...families['rolling-element'].map((family) => familyCandidate(family, ELEMENT)),
      ...humps.filter(isHump).map(fromHump),
    ]
    if (explainsCageBeat([...earlier.filter(isBearingFault), ...atSpin])) return strongest(atSpin)
    return strongest([...atSpin, ...families.cage.slice(0, 1).filter(isVolley).map(fromVolley)])
  },
}

const isHump = ({ ratio, band }: Hump) =>
  ratio >= HUMP.ratio && band.spectralKurtosis >= HUMP.kurtosis

function fromHump({ band, hz, depth }: Hump): Candidate {
  return {
    strength: depth / HUMP.depth,
    ceiling: 0.9,
    growingHz: [hz],
    evidence: {
      spectrum: 'envelope',
      bandHz: band.bandHz,
      lines: [{ label: '2 × BSF', hz }],
      summary: `Impacts come and go near ${hertz(hz)}, ${ELEMENT.rate}. The line is smeared, as it is when a damaged ball keeps changing its axis.`,
    },
  }
}

function fromVolley(family: Family): Candidate {
  const { evidence, growingHz } = familyCandidate(family, CAGE)
  return {
    strength: family.depth / ELEMENT.leastDepth,
    ceiling: 0.75,
    growingHz,
    evidence: {
      ...evidence,
      summary: `Volleys of impacts come at ${hertz(family.members[0].hz)}, ${CAGE.rate}, as when it carries a damaged element through the loaded zone. Damage to the cage itself is also possible.`,
    },
  }
}
