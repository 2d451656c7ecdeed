import { createRandom, type Random } from '../../signal/random.ts'

const TABLE_BITS = 12

/** Gaussian values in ± pairs, scaled so that their mean is exactly 0 and their variance 1. */
const GAUSSIAN = (() => {
  const random = createRandom(1)
  const half = Array.from({ length: 2 ** (TABLE_BITS - 1) }, () => random.normal())
  const rms = Math.hypot(...half) / Math.sqrt(half.length)
  return Float32Array.from(half.flatMap((value) => [value / rms, -value / rms]))
})()

/**
 * Fills `out`, whose length is even, with white Gaussian noise. A life needs a billion values, so
 * each xorshift step picks two from a table, where `random.normal` would cost a logarithm each.
 */
export function fillNoise(out: Float64Array, rms: number, random: Random): void {
  let bits = (1 + random.below(2 ** 32 - 1)) | 0
  for (let index = 0; index < out.length; index += 2) {
    bits ^= bits << 13
    bits ^= bits >>> 17
    bits ^= bits << 5
    out[index] = rms * GAUSSIAN[bits >>> (32 - TABLE_BITS)]
    out[index + 1] = rms * GAUSSIAN[bits & ((1 << TABLE_BITS) - 1)]
  }
}
