import fc from 'fast-check'
import { expect, test } from 'vitest'
import { moments } from '../../src-main/signal/moments.ts'
import { resample } from '../../src-main/signal/resample.ts'
import { anyPhase, between, largestDifference, noise, sampled, sine } from './signals.ts'

const anyRate = fc.oneof(fc.constantFrom(12_000, 20_480, 44_100, 48_000), between(4000, 64_000))
const inside = (samples) => samples.subarray(samples.length / 4, -samples.length / 4)

test('a sine up to 0.4 of the lower rate keeps its amplitude and phase', () => {
  fc.assert(
    fc.property(anyRate, anyRate, between(0, 0.4), anyPhase, (fromHz, toHz, share, phase) => {
      const tone = sine(share * Math.min(fromHz, toHz), 1, phase)
      const actual = resample(sampled(tone, { seconds: 0.05, rateHz: fromHz }), fromHz, toHz)
      const expected = actual.map((_, index) => tone(index / toHz))
      expect(largestDifference(inside(actual), inside(expected))).toBeLessThan(5e-4)
    }),
  )
})

test('what the new rate cannot hold is 75 dB down', () => {
  fc.assert(
    fc.property(between(4000, 40_000), between(0, 1), (toHz, share) => {
      const tone = sine(toHz / 2 + share * (24_000 - toHz / 2), Math.SQRT2, 1)
      const folded = resample(sampled(tone, { seconds: 0.1, rateHz: 48_000 }), 48_000, toHz)
      expect(moments(inside(folded)).rms).toBeLessThan(10 ** (-75 / 20))
    }),
  )
})

test('an offset passes unchanged to both ends, at any length', () => {
  fc.assert(
    fc.property(anyRate, anyRate, fc.nat(300), (fromHz, toHz, length) => {
      const actual = resample(new Float32Array(length).fill(9.81), fromHz, toHz)
      expect(Math.abs(actual.length - (length * toHz) / fromHz)).toBeLessThan(0.501)
      expect(actual.every((value) => Math.abs(value - 9.81) < 1e-5)).toBe(true)
    }),
  )
})

test('is linear', () => {
  const convert = (samples) => resample(samples, 48_828, 12_000)
  const combine = (left, right) => left.map((value, index) => 2 * value - right[index])
  const [first, second] = [noise(2000, 1), noise(2000, 2)]
  const combinedAfter = combine(convert(first), convert(second))
  expect(largestDifference(convert(combine(first, second)), combinedAfter)).toBeLessThan(1e-5)
})

test('the same rate changes nothing, and a rate of zero is refused', () => {
  expect(resample(noise(50), 100, 100)).toEqual(noise(50))
  expect(() => resample(noise(50), 100, 0)).toThrow(RangeError)
})
