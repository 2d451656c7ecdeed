import fc from 'fast-check'
import { expect, test } from 'vitest'
import { lineSpectrum } from '../../src-main/signal/lines.ts'
import { between, noise, RATE_HZ, sampled, sine } from './signals.ts'

const spectrumOf = (samples, segmentSeconds = 1) =>
  lineSpectrum(samples, RATE_HZ, { segmentSeconds, floorHz: 200, padding: 1.2 })

test('a sine reads its frequency and amplitude, wherever it falls between bins', () => {
  fc.assert(
    fc.property(between(20, 9000), between(0.001, 1000), (hz, amplitude) => {
      const line = spectrumOf(sampled(sine(hz, amplitude))).lineAt(hz, 1)
      expect(Math.abs(line.hz - hz)).toBeLessThan(0.02)
      expect(Math.abs(line.amplitude / amplitude - 1)).toBeLessThan(0.015)
    }),
    { seed: 1, numRuns: 20 },
  )
})

test.each([4, 1])('noise is seldom prominent in segments of %i s', (segmentSeconds) => {
  const spectrum = spectrumOf(noise(4 * RATE_HZ), segmentSeconds)
  const points = Array.from({ length: 4000 }, (_, at) => spectrum.lineAt(100 + 2.3 * at))
  const share = points.filter(({ prominence }) => prominence > 5).length / points.length
  expect(share).toBeGreaterThan(0)
  expect(share).toBeLessThan(Math.exp(-5) * 4)
  expect(spectrum.peaks(100, 10_000, 25)).toEqual([])
})

test('there is no line outside the spectrum', () => {
  const spectrum = spectrumOf(noise(RATE_HZ))
  for (const hz of [-5, RATE_HZ]) expect(spectrum.lineAt(hz).prominence).toBe(0)
})
