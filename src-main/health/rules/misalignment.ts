import { FAULT_TITLES } from '../../vocabulary.ts'
import { strongest } from '../diagnosis/candidate.ts'
import type { ShaftLines } from '../diagnosis/shaft-lines.ts'
import type { Rule } from './rule.ts'

/** The second harmonic's velocity over the first's. */
const LEAST_RATIO = 0.4

/** The share of the B/C limit that each pattern's own lines must reach. */
const LIMIT_SHARES = { harmonics: 0.5, axial: 0.9 }

export const misalignment: Rule = {
  fault: 'misalignment',
  title: FAULT_TITLES.misalignment,
  action: 'Check the coupling and for a soft foot, then align the shafts at running temperature.',
  detect({ shaft, mounting }) {
    if (!shaft || shaft.rattles) return null
    const isStrained = shaft.velocityAt(2) >= LEAST_RATIO * shaft.velocityAt(1)
    // Along the shaft, once a turn is an angle at the coupling.
    const isPushed = shaft.onceATurn && mounting.direction === 'axial'
    return strongest([
      ...(isStrained ? [strained(shaft)] : []),
      ...(isPushed ? [pushed(shaft)] : []),
    ])
  },
}

const strained = ({ candidate, harmonics }: ShaftLines) =>
  candidate({
    weighed: harmonics(2, 4),
    shown: harmonics(1, 4),
    limitShare: LIMIT_SHARES.harmonics,
    words: 'The shaft is strained twice in each turn',
  })

const pushed = ({ candidate, harmonics }: ShaftLines) =>
  candidate({
    weighed: harmonics(1, 1),
    shown: harmonics(1, 2),
    limitShare: LIMIT_SHARES.axial,
    words: 'The shaft is pushed along its axis once in each turn',
  })
