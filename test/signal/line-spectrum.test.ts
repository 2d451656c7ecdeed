import fc from 'fast-check'
import { expect, test } from 'vitest'
import { lineSpectrum } from '../../src-main/signal/line-spectrum.ts'
import { peakLines } from '../../src-main/signal/peaks.ts'
import { WINDOWS } from '../../src-main/vocabulary.ts'
import { anyPhase, between, noise, RATE_HZ, sampled, sine } from './signals.ts'

const settings = { maxHz: 2000, lines: 400, window: 'hann', averages: null }

test.for(Object.keys(WINDOWS))(
  'under the %s window a sine reads its amplitude, on its own line',
  (window) => {
    const property = fc.property(
      between(500, 1900),
      anyPhase,
      between(-9, 9),
      between(2000, 4000),
      (hz, phase, offset, maxHz) => {
        const samples = sampled((time) => offset + sine(hz, 2, phase)(time), { seconds: 0.25 })
        const { amplitudes, frequenciesHz, stepHz } = lineSpectrum(samples, RATE_HZ, {
          ...settings,
          maxHz,
          window,
        })
        const [line, ...others] = peakLines(amplitudes, WINDOWS[window].lobe).filter(
          (at) => amplitudes[at] > 1,
        )
        expect(others).toEqual([])
        expect(Math.abs(amplitudes[line] / 2 - 1)).toBeLessThan(0.005)
        expect(Math.round(frequenciesHz[line] / stepHz)).toBe(line)
        expect(Math.abs(frequenciesHz[line] - hz) / stepHz).toBeLessThan(
          window === 'flat-top' ? 0.5 : 0.02,
        )
      },
    )
    fc.assert(property, { numRuns: 60, seed: 1 })
  },
)

test('averages are taken from the start, and no more than the record holds', () => {
  const late = sampled((time) => (time > 0.6 ? sine(500)(time) : 0))
  const taken = (averages) => lineSpectrum(late, RATE_HZ, { ...settings, averages })
  expect([taken(4).averages, Math.max(...taken(4).amplitudes)]).toEqual([4, 0])
  expect([taken(99).averages, taken(99).amplitudes.length]).toEqual([9, 401])
})

test('averaged noise has no peaks, and a weak tone in it is one', () => {
  const samples = noise(4 * RATE_HZ)
  const peaksOf = (values) => peakLines(lineSpectrum(values, RATE_HZ, settings).amplitudes, 2)
  expect(peaksOf(samples)).toEqual([])
  expect(peaksOf(samples.map((value, at) => value + sine(750, 0.2)(at / RATE_HZ)))).toEqual([150])
})
