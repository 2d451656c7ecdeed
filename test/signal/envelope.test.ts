import fc from 'fast-check'
import { expect, test } from 'vitest'
import { envelope } from '../../src-main/signal/envelope.ts'
import reference from './reference-values.json' with { type: 'json' }
import { between, indexOfLargest, largestDifference, modulatedTone, noise } from './signals.ts'
import { RATE_HZ, sampled, sine } from './signals.ts'

const BAND = { lowHz: 2000, highHz: 4000 }

test("equals the magnitude of SciPy's hilbert", () => {
  const { samples, rateHz } = envelope(sampled(modulatedTone, { seconds: 0.125 }), RATE_HZ, BAND)
  expect(rateHz).toBe(RATE_HZ / 4)
  expect(largestDifference(samples.subarray(256, 288), reference.hilbert)).toBeLessThan(1e-3)
})

test('recovers a modulation in any band, across blocks, beside a stronger line and an offset', () => {
  fc.assert(
    fc.property(between(3000, 7000), between(400, 4000), between(0.4, 2), (hz, width, seconds) => {
      const modulation = (time) => 1 + sine(87, 0.6)(time)
      const mixed = (time) => modulation(time) * sine(hz)(time) + sine(400, 10)(time) + 50
      const band = { lowHz: hz - width / 2, highHz: hz + width / 2 }
      const { samples, rateHz } = envelope(sampled(mixed, { seconds }), RATE_HZ, band)
      const expected = samples.map((_, index) => modulation(index / rateHz))
      const inside = (values) => values.subarray(0.1 * rateHz, -0.1 * rateHz)
      expect(largestDifference(inside(samples), inside(expected))).toBeLessThan(0.01)
      expect(rateHz / width).toBeGreaterThanOrEqual(2)
      expect(rateHz / width).toBeLessThan(4)
      expect(Math.abs(samples.length / rateHz - seconds)).toBeLessThan(1.1 / rateHz)
    }),
  )
})

test('an impact stays where it was', () => {
  const impact = new Float32Array(RATE_HZ).fill(1, 8000, 8001)
  expect(indexOfLargest(envelope(impact, RATE_HZ, BAND).samples)).toBe(2000)
})

test("an offset and a shaft line leave no false impact at the record's ends", () => {
  const smooth = sampled((time) => 9.81 + sine(25, 1, 1)(time))
  expect(Math.max(...envelope(smooth, RATE_HZ, BAND).samples)).toBeLessThan(0.005)
})

test('takes a record of any length, and a band up to the whole spectrum', () => {
  const anyBand = fc.constantFrom(BAND, { lowHz: 0, highHz: 1e6 }, { lowHz: 50, highHz: 60 })
  fc.assert(
    fc.property(fc.nat(40), anyBand, (length, band) => {
      expect(envelope(noise(length), RATE_HZ, band).samples.every(Number.isFinite)).toBe(true)
    }),
  )
})

test('a band beyond half the rate is refused', () => {
  expect(() => envelope(noise(100), 3000, BAND)).toThrow(/no band from 2000 to 4000 Hz/)
})
