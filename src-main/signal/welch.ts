import { realFft } from './fft.ts'
import { hann, type Window } from './hann.ts'

/** `count` stretches of `length` samples whose starts lie `hop` apart. `hop` may be fractional. */
export interface Segments {
  length: number
  count: number
  hop: number
}

/** Segments that overlap by exactly half. A tail shorter than a hop is left out, as in SciPy. */
export function halfOverlapping(sampleCount: number, longest: number): Segments {
  const length = Math.min(sampleCount, longest)
  const hop = longest / 2
  return { length, hop, count: 1 + Math.floor((sampleCount - length) / hop) }
}

/** Segments that overlap by half or more, and reach from the first sample to the last. */
export function covering(sampleCount: number, longest: number): Segments {
  const length = Math.min(sampleCount, longest)
  const hops = Math.ceil((sampleCount - length) / (longest / 2))
  return { length, hop: hops === 0 ? 0 : (sampleCount - length) / hops, count: 1 + hops }
}

/**
 * The mean of the segments' periodograms, Hann-windowed by default and zero padded to `size`:
 * [size/2 + 1] one-sided bins that sum to the mean square.
 */
export function welch(
  samples: Float32Array,
  { length, count, hop }: Segments,
  options: { size: number; remove: 'mean' | 'line'; window?: Window },
): Float64Array {
  const { size, remove } = options
  const { input, run } = realFft(size)
  const power = new Float64Array(size / 2 + 1)
  if (length === 0) return power

  const window = options.window ?? hann(length)
  const scale = 2 / (count * size * window.sumOfSquares)
  input.fill(0, length)
  for (let segment = 0; segment < count; segment++) {
    detrendAndWindow(samples, Math.round(segment * hop), window.weights, remove === 'line', input)
    addPower(run(), scale, power)
  }
  // These two bins have no twin at a negative frequency.
  power[0] /= 2
  power[size / 2] /= 2
  return power
}

function detrendAndWindow(
  samples: Float32Array,
  start: number,
  weights: Float64Array,
  removeSlope: boolean,
  out: Float64Array,
): void {
  const { length } = weights
  const middle = (length - 1) / 2
  let sum = 0
  let moment = 0
  for (let index = 0; index < length; index++) {
    const value = samples[start + index]
    sum += value
    moment += value * (index - middle)
  }
  const mean = sum / length
  const slope = removeSlope && length > 1 ? (12 * moment) / (length ** 3 - length) : 0
  for (let index = 0; index < length; index++) {
    out[index] = (samples[start + index] - mean - slope * (index - middle)) * weights[index]
  }
}

function addPower(bins: Float64Array, scale: number, power: Float64Array): void {
  for (let bin = 0; bin < power.length; bin++) {
    const real = bins[2 * bin]
    const imaginary = bins[2 * bin + 1]
    power[bin] += scale * (real * real + imaginary * imaginary)
  }
}
