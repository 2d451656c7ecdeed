import FFT from 'fft.js'
import { memoize } from './memoize.ts'

/** The shortest transform that the library's radix-4 passes take. */
export const SMALLEST_FFT = 4

/**
 * A transform of one size with its own buffers: fill `input`, call `run`, and read the result
 * before anything else uses that size. Complex values alternate real and imaginary parts.
 */
export interface Transform {
  input: Float64Array
  run(): Float64Array
}

/** `size` real values to complex bins, of which 0 to size/2 are valid. Not normalised. */
export const realFft = memoize(12, (size: number) => createTransform('realTransform', size))

/** `size` complex bins to `size` complex values, divided by `size`. */
export const inverseFft = memoize(8, (size: number) => createTransform('inverseTransform', size))

export function powerOfTwoAtLeast(value: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(1, value)))
}

export function powerOfTwoAtMost(value: number): number {
  return 2 ** Math.floor(Math.log2(Math.max(1, value)))
}

function createTransform(method: 'realTransform' | 'inverseTransform', size: number): Transform {
  if (size < SMALLEST_FFT || size !== powerOfTwoAtMost(size)) {
    throw new RangeError(`A transform needs a power of two from ${SMALLEST_FFT} up, not ${size}.`)
  }
  const plan = new FFT(size)
  const input = new Float64Array(method === 'realTransform' ? size : 2 * size)
  const output = new Float64Array(2 * size)
  return {
    input,
    run() {
      plan[method](output, input)
      return output
    },
  }
}
