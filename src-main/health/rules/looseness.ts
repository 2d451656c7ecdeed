import { FAULT_TITLES } from '../../vocabulary.ts'
import type { Rule } from './rule.ts'

/** The share of the B/C limit that the lines besides 1× must reach. */
const LIMIT_SHARE = 0.4

export const looseness: Rule = {
  fault: 'looseness',
  title: FAULT_TITLES.looseness,
  action:
    'Check the hold-down bolts, the base and the bearing’s fits and clearance. Tighten or repair, then measure again.',
  detect({ shaft }) {
    if (!shaft?.rattles) return null
    return shaft.candidate({
      weighed: shaft.lines.filter(({ order }) => order !== 1),
      shown: shaft.lines,
      limitShare: LIMIT_SHARE,
      words: 'A long series of shaft harmonics shows that something rattles',
    })
  },
}
