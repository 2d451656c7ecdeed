import { powerOfTwoAtLeast } from './fft.ts'
import { memoize } from './memoize.ts'
import { readMirrored } from './mirror.ts'

/**
 * A Kaiser-windowed sinc, measured in samples at the lower of the two rates. It is flat to 0.4 of
 * that rate, and about 80 dB down from half of it, so that nothing folds back.
 */
const CUTOFF = 0.45
const HALF_WIDTH = 26
const KAISER_BETA = 8

/** Tabulated delays in one such sample. Interpolating between them errs by less than −90 dB. */
const DELAYS = 256

/** The record at another rate, with the same start and duration. Any ratio will do. */
export function resample(samples: Float32Array, fromHz: number, toHz: number): Float32Array {
  const stride = fromHz / toHz
  if (!(fromHz > 0 && stride > 0 && Number.isFinite(stride))) {
    throw new RangeError(`Cannot resample from ${fromHz} Hz to ${toHz} Hz.`)
  }
  if (stride === 1) return samples.slice()
  const resampled = new Float32Array(Math.round(samples.length / stride))
  if (resampled.length === 0) return resampled

  const filters = delayFilters(Math.max(1, stride))
  const taps = filters[0].length
  const padded = new Float64Array(samples.length + taps)
  readMirrored(samples, 1 - taps / 2, padded)

  for (let index = 0; index < resampled.length; index++) {
    const position = index * stride
    const start = Math.floor(position)
    const delay = (position - start) * (filters.length - 1)
    const row = Math.floor(delay)
    const early = applyFilter(filters[row], padded, start)
    const late = delay === row ? early : applyFilter(filters[row + 1], padded, start)
    resampled[index] = early + (delay - row) * (late - early)
  }
  return resampled
}

/** Two sums let the processor overlap its additions; a filter's length is even. */
function applyFilter(filter: Float64Array, values: Float64Array, start: number): number {
  let even = 0
  let odd = 0
  for (let tap = 0; tap < filter.length; tap += 2) {
    even += filter[tap] * values[start + tap]
    odd += filter[tap + 1] * values[start + tap + 1]
  }
  return even + odd
}

/** Filters for evenly spaced delays from 0 to 1 input sample, widened `stretch` times. */
const delayFilters = memoize(8, (stretch: number): Float64Array[] => {
  const half = Math.ceil(HALF_WIDTH * stretch)
  const delays = powerOfTwoAtLeast(DELAYS / stretch)
  return Array.from({ length: delays + 1 }, (_, row) => {
    const filter = Float64Array.from({ length: 2 * half }, (_, tap) => {
      const distance = tap + 1 - half - row / delays
      return sinc((2 * CUTOFF * distance) / stretch) * kaiser(distance / half)
    })
    // A gain of exactly 1 at every delay keeps an offset from turning into a ripple.
    const gain = filter.reduce((sum, weight) => sum + weight, 0)
    return filter.map((weight) => weight / gain)
  })
})

function sinc(value: number): number {
  return value === 0 ? 1 : Math.sin(Math.PI * value) / (Math.PI * value)
}

/** `position` runs from −1 to 1. Sums the series of the Bessel function I₀; not normalised. */
function kaiser(position: number): number {
  const quarterSquare = (KAISER_BETA ** 2 * (1 - position ** 2)) / 4
  let sum = 1
  for (let order = 1, term = 1; term > 1e-12 * sum; order++) {
    term *= quarterSquare / order ** 2
    sum += term
  }
  return sum
}
