import { expect, test } from 'vitest'
import { bandEnvelopes } from '../../src-main/signal/band-envelopes.ts'
import { lineSpectrum } from '../../src-main/signal/lines.ts'
import { noise, RATE_HZ, sampled, sine } from './signals.ts'

const LENGTH = 2 * RATE_HZ
const swelling = noise(LENGTH).map((value, at) => value * (1 + sine(96, 0.5)(at / RATE_HZ)))

const envelopeOf = (samples) =>
  bandEnvelopes(samples, RATE_HZ, { bands: [[3000, 6000]], maxHz: 400 })[0]

const depthAt96Hz = ({ samples, rateHz }) =>
  lineSpectrum(samples, rateHz, { segmentSeconds: 2, floorHz: 50, padding: 2 }).lineAt(96, 1)
    .amplitude

test('an envelope’s line is the depth of modulation', () => {
  expect(depthAt96Hz(envelopeOf(swelling))).toBeCloseTo(0.5, 1)
})

test('a steady tone with ten times the band’s power does not drown it', () => {
  const withTone = swelling.map((value, at) => value + sine(4321.4, 2.5)(at / RATE_HZ))
  expect(depthAt96Hz(envelopeOf(withTone))).toBeGreaterThan(0.4)
})

test('noise has no spectral kurtosis, and a tone has −1', () => {
  const { spectralKurtosis } = envelopeOf(noise(LENGTH))
  expect(Math.abs(spectralKurtosis)).toBeLessThan(0.1)
  expect(envelopeOf(sampled(sine(4321.4))).spectralKurtosis).toBeLessThan(-0.8)
})

test('an empty band is left out', () => {
  expect(envelopeOf(new Float32Array(LENGTH))).toBeUndefined()
})
