import { ORDER_EVIDENCE_NAMES } from '../features/order-evidence.ts'

/** What clear damage counts. */
const DAMAGE = 6

/** Rises from 0 to `DAMAGE` about the value that is as likely to be damage as not. */
const softStep = (doubtful: number, width: number) => (value: number) =>
  DAMAGE / (1 + Math.exp((doubtful - value) / width))

/**
 * Puts each kind of evidence on a scale where 1 is what differs between two bearings with the same
 * fault. Any bearing shows faint lines, and past some strength they tell only the damage's size, so
 * a family's prominence passes through a soft step. The shaft's harmonics and the impacts'
 * sharpness say little of where damage lies.
 */
const SCALES = ORDER_EVIDENCE_NAMES.map((name): ((value: number) => number) => {
  if (name.endsWith('× prominence')) return (value) => 0.1 * value
  if (name.endsWith('prominence')) return softStep(5, 1)
  return name === 'impulsiveness' ? (value) => 0.3 * value : (value) => value
})

export const scaledEvidence = (evidence: Float32Array) =>
  evidence.map((value, at) => SCALES[at](value))

/** The same for a single window's evidence, which is about 0.6 in noise. */
export const scaledWindowEvidence = (evidence: Float32Array) => evidence.map(softStep(1, 0.2))
