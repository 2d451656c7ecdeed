import { expect, test } from 'vitest'
import { mfcc } from '../../src-main/signal/mfcc.ts'
import reference from './reference-values.json' with { type: 'json' }
import { largestDifference, noise, RATE_HZ, referenceSamples } from './signals.ts'

test('equals librosa', () => {
  const { frames, values } = mfcc(referenceSamples, RATE_HZ, { coefficients: 13, maxHz: 8000 })
  expect(frames).toBe(4)
  expect(largestDifference(values, reference.mfcc)).toBeLessThan(1e-3)
})

test('equals librosa where half the rate caps the filters', () => {
  const { values } = mfcc(referenceSamples, 12_000, { filters: 26, frame: 512, hop: 700 })
  expect(largestDifference(values, reference.mfccToNyquist)).toBeLessThan(1e-3)
})

test('a gain of 20 dB moves only the first coefficient', () => {
  const quiet = noise(1024)
  const loud = quiet.map((value) => 10 * value)
  const expected = mfcc(quiet, RATE_HZ).values
  expected[0] += 20 * Math.sqrt(40)
  expect(largestDifference(mfcc(loud, RATE_HZ).values, expected)).toBeLessThan(1e-3)
})

test('silence shorter than a frame gives one finite frame, whatever came before', () => {
  mfcc(noise(2048), RATE_HZ)
  const { frames, values } = mfcc(new Float32Array(100), RATE_HZ)
  expect(frames).toBe(1)
  expect(largestDifference(values, [-100 * Math.sqrt(40), ...Array(12).fill(0)])).toBeLessThan(1e-3)
})
