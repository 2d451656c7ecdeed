import { expect, test } from 'vitest'
import {
  featureCount,
  part,
  waveformFeatures,
} from '../../../src-main/learning/features/window-features.ts'
import { indexOfLargest } from '../../../src-main/signal/statistics.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { resample } from '../../../src-main/signal/resample.ts'
import { signal } from '../../support/histories.ts'

const settings = { rateHz: 12_000, windowSeconds: 0.25, maxWindows: 8 }
const samples = signal(createRandom(1), 2, { length: 3000, toneHz: 1500 })
const featuresOf = (given, more = {}) =>
  waveformFeatures({ kind: 'sound', rateHz: 12_000, samples: given, ...more }, settings)

test('the level is the log RMS, and a tone lies on its line', () => {
  const features = featuresOf(samples)
  expect(features[0]).toBeCloseTo(Math.log(2), 4)
  expect(indexOfLargest(part(features, 'spectrum')) + 1).toBe((1500 / 12_000) * 256)
})

test('an offset changes nothing', () => {
  const shifted = featuresOf(samples.map((value) => value + 9.8))
  expect([...shifted]).toEqual([...featuresOf(samples)].map((value) => expect.closeTo(value, 2)))
})

test('the same signal at four times the rate has the same spectrum', () => {
  const fast = featuresOf(resample(samples, 12_000, 48_000), { rateHz: 48_000 })
  const expected = [...part(featuresOf(samples), 'spectrum')]
  expect([...part(fast, 'spectrum')]).toEqual(expected.map((value) => expect.closeTo(value, 1)))
})

test('a long record gives at most the stated windows, and silence stays finite', () => {
  const features = featuresOf(new Float32Array(60_000))
  expect(features).toHaveLength(8 * featureCount('sound'))
  expect(features.every(Number.isFinite)).toBe(true)
})
