import { add, mul, stack, sub, unstack, type Tensor3D } from '@tensorflow/tfjs'
import { flip } from './layers.ts'
import { unitLength } from './normalization.ts'
import { columnSoftmax } from './softmax.ts'

/**
 * Adds to each stream what the others know and it does not (equations 7–13).
 * `streams` is [streams, rows, width]. A stream adds nothing to rows in which it is zero.
 */
export function orthogonalProjection(streams: Tensor3D): Tensor3D {
  if (streams.shape[0] === 1) return streams
  const originals = unstack(flip(streams))
  const directions = originals.map((stream) => unitLength(stream))
  const fused = [...originals]
  for (let target = 0; target < originals.length; target++) {
    for (let other = 0; other < target; other++) {
      // Symmetric, so one serves both streams of the pair.
      const dissimilarity = sub(1, columnSoftmax(mul(directions[target], directions[other])))
      fused[target] = add(fused[target], mul(originals[other], dissimilarity))
      fused[other] = add(fused[other], mul(originals[target], dissimilarity))
    }
  }
  return flip(stack(fused) as Tensor3D)
}
