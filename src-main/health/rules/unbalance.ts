import { FAULT_TITLES } from '../../vocabulary.ts'
import type { Rule } from './rule.ts'

/** The share of the B/C limit that 1× must reach. */
const LIMIT_SHARE = 0.9

export const unbalance: Rule = {
  fault: 'unbalance',
  title: FAULT_TITLES.unbalance,
  action:
    'Clean the rotor and look for lost or worn parts. Confirm with a phase reading, then balance it.',
  detect({ shaft, mounting }) {
    // An unbalance pulls outward, so it does not show along the shaft.
    if (!shaft?.onceATurn || mounting.direction === 'axial') return null
    const first = shaft.harmonics(1, 1)
    return shaft.candidate({
      weighed: first,
      shown: first,
      limitShare: LIMIT_SHARE,
      words: 'Nearly all of the shaft’s vibration is once a turn',
    })
  },
}
