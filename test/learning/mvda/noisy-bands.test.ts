import { expect, test } from 'vitest'
import { BANDS } from '../../../src-main/learning/features/bands.ts'
import { bandsOf } from '../../../src-main/learning/features/view-parts.ts'
import { waveformFeatures } from '../../../src-main/learning/features/window-features.ts'
import { noiseAdder } from '../../../src-main/learning/mvda/noisy-bands.ts'
import { recogniser } from '../../../src-main/learning/mvda/situation.ts'
import { mean, range } from '../../../src-main/signal/statistics.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { noise } from '../../signal/signals.ts'

const settings = { rateHz: 1024, windowSeconds: 1, maxWindows: 1, views: 'spectra' }
const featuresOf = (samples) =>
  waveformFeatures({ kind: 'vibration', rateHz: 1024, samples }, settings)

/** A tone of RMS 1, in noise of RMS `deviation`. */
const tone = (deviation, seed) =>
  noise(1024, seed).map((value, at) => deviation * value + Math.SQRT2 * Math.sin(at))

const meanBands = (copies) => range(BANDS).map((band) => mean(copies.map((bands) => bands[band])))
const recorded = (deviation) =>
  meanBands(range(100).map((seed) => bandsOf(featuresOf(tone(deviation, seed)))))

test('noise added to the bands is like noise added to the samples', () => {
  const addNoise = noiseAdder(createRandom(1), [0, 0])
  const made = meanBands(range(100).map(() => addNoise(featuresOf(tone(0.01, 1)), 1024)))
  const errors = recorded(1).map((value, band) => made[band] - value)
  expect(Math.abs(mean(errors))).toBeLessThan(0.05)
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.3)
})

test('added noise is told from a change of gain, and its ratio is found', () => {
  const recognise = recogniser([[{ bands: recorded(0.03), logRms: 0 }]], [1024])
  const situationOf = (samples) => recognise([featuresOf(samples)])
  expect(situationOf(tone(0.03, 500))).toEqual({ situation: 'same', snrsDb: [Infinity] })
  expect(situationOf(tone(1, 500))).toEqual({ situation: 'same', snrsDb: [0] })
  expect(situationOf(tone(0.03, 500).map((value) => value / 3)).situation).toBe('shifted')
})
