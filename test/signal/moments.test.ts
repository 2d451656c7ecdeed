import fc from 'fast-check'
import { expect, test } from 'vitest'
import { moments } from '../../src-main/signal/moments.ts'
import reference from './reference-values.json' with { type: 'json' }
import { between, noise, referenceSamples, sampled, sine } from './signals.ts'

test('a sine on an offset has its textbook values', () => {
  const { mean, rms, peak, kurtosis } = moments(sampled((time) => 5 + sine(64, 2)(time)))
  expect(mean).toBeCloseTo(5, 5)
  expect(rms).toBeCloseTo(Math.SQRT2, 5)
  expect(peak).toBeCloseTo(2, 5)
  expect(kurtosis).toBeCloseTo(1.5, 5)
})

test('kurtosis is 3 for Gaussian noise, and agrees with SciPy', () => {
  expect(moments(noise(200_000)).kurtosis).toBeCloseTo(3, 1)
  expect(moments(referenceSamples).kurtosis).toBeCloseTo(reference.kurtosis, 6)
})

test('a constant or empty record has no spread', () => {
  fc.assert(
    fc.property(between(-1e4, 1e4), fc.nat(5000), (value, length) => {
      const constant = new Float32Array(length).fill(value)
      expect(moments(constant)).toMatchObject({ rms: 0, peak: 0, kurtosis: 0 })
    }),
  )
})
