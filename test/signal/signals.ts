import fc from 'fast-check'
import { createRandom } from '../../src-main/signal/random.ts'

export const RATE_HZ = 20_480

/** Samples `valueAt(seconds)`. */
export function sampled(valueAt, { seconds = 1, rateHz = RATE_HZ } = {}) {
  const length = Math.round(seconds * rateHz)
  return Float32Array.from({ length }, (_, index) => valueAt(index / rateHz))
}

export const sine =
  (hz, amplitude = 1, phase = 0) =>
  (time) =>
    amplitude * Math.sin(2 * Math.PI * hz * time + phase)

export function noise(length, seed = 1) {
  const random = createRandom(seed)
  return Float32Array.from({ length }, () => random.normal())
}

export const between = (min, max) =>
  fc.integer({ min: 0, max: 1e6 }).map((step) => min + ((max - min) * step) / 1e6)

export const anyPhase = between(0, 2 * Math.PI)

export const sum = (values) => values.reduce((total, value) => total + value, 0)

export const indexOfLargest = (values) =>
  values.reduce((best, value, index) => (value > values[best] ? index : best), 0)

export function largestDifference(actual, expected) {
  if (actual.length !== expected.length) return Infinity
  return actual.reduce((most, value, at) => Math.max(most, Math.abs(value - expected[at])), 0)
}

export const modulatedTone = (time) => (1 + sine(96, 0.5)(time)) * sine(3000)(time)

/** The series behind reference-values.json. */
export const referenceSamples = sampled(
  (time) => 0.3 + Math.sin(2 * Math.PI * 40_000 * time ** 2) + modulatedTone(time),
  { seconds: 0.125 },
)
