import fc from 'fast-check'
import { expect, test } from 'vitest'
import { gadf } from '../../src-main/signal/gadf.ts'
import reference from './reference-values.json' with { type: 'json' }
import { largestDifference, noise, referenceSamples } from './signals.ts'

test('equals pyts', () => {
  expect(largestDifference(gadf(referenceSamples.subarray(0, 8)), reference.gadf)).toBeLessThan(
    1e-6,
  )
})

test('is antisymmetric and within ±1 for any finite series', () => {
  const anySeries = fc.float32Array({ maxLength: 20, noNaN: true, noDefaultInfinity: true })
  fc.assert(
    fc.property(anySeries, (series) => {
      const { length } = series
      const field = gadf(series)
      const flipped = field.map((_, at) => -field[(at % length) * length + Math.floor(at / length)])
      expect(largestDifference(field, flipped)).toBe(0)
      expect(field.every((value) => Math.abs(value) <= 1)).toBe(true)
    }),
  )
})

test('a constant series gives zeros', () => {
  expect(gadf(new Float32Array(5).fill(3)).every((value) => value === 0)).toBe(true)
})

test('fills a given part of a batch, and refuses one too small', () => {
  const batch = new Float32Array(32)
  gadf(noise(4), batch.subarray(16))
  expect(batch.slice(16)).toEqual(gadf(noise(4)))
  expect(() => gadf(noise(6), batch)).toThrow(RangeError)
})
