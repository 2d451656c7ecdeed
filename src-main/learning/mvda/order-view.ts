import { ORDER_EVIDENCE_NAMES } from '../diagnosis/evidence.ts'

/** The log prominence at which a family is as likely to be damage as not, and what damage counts. */
const DOUBTFUL_PROMINENCE = 5
const DAMAGE = 6

/**
 * Puts each kind of evidence on a scale where 1 is what differs between two bearings with the same
 * fault. Any bearing shows faint lines, and past some strength they tell only the damage's size, so
 * a family's prominence passes through a soft step. The shaft's harmonics and the impacts'
 * sharpness say little of where damage lies.
 */
const SCALES = ORDER_EVIDENCE_NAMES.map((name): ((value: number) => number) => {
  if (name.endsWith('× prominence')) return (value) => 0.1 * value
  if (name.endsWith('prominence'))
    return (value) => DAMAGE / (1 + Math.exp(DOUBTFUL_PROMINENCE - value))
  return name === 'impulsiveness' ? (value) => 0.3 * value : (value) => value
})

export const scaledEvidence = (evidence: Float32Array) =>
  evidence.map((value, at) => SCALES[at](value))
