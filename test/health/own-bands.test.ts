import fc from 'fast-check'
import { expect, test } from 'vitest'
import { placeBand } from '../../src-main/health/indicators/own-bands.ts'
import { spectrumIndicators } from '../../src-main/health/indicators/spectrum.ts'
import { waveformBands, waveformReach } from '../../src-main/health/indicators/waveform.ts'
import { spectrum } from '../support/readings.ts'

const RATE_HZ = 5120

/** `tones` are [Hz, g RMS]. */
const sines = (tones, seconds = 2) => ({
  rateHz: RATE_HZ,
  unit: 'g',
  samples: Float32Array.from({ length: seconds * RATE_HZ }, (_, at) =>
    tones.reduce(
      (sum, [hz, rms]) => sum + Math.SQRT2 * rms * Math.sin((2 * Math.PI * hz * at) / RATE_HZ),
      0,
    ),
  ),
})

const band = (from, to, more = {}) => ({
  name: 'Vanes',
  quantity: 'acceleration',
  axis: 'Hz',
  from,
  to,
  ...more,
})

const mmPerS = (g, hz) => (g * 9806.65) / (2 * Math.PI * hz)

test('a band reads the sine inside it, and not a louder one outside', () => {
  const tone = [
    fc.double({ min: 40, max: 1500, noNaN: true }),
    fc.double({ min: 0.01, max: 5, noNaN: true }),
  ]
  fc.assert(
    fc.property(...tone, (hz, g) => {
      const inOrders = { quantity: 'velocity', axis: 'orders' }
      const [acceleration, velocity] = waveformBands(
        sines([
          [hz, g],
          [1.5 * hz, 10 * g],
        ]),
        (60 * hz) / 6,
        [band(0.9 * hz, 1.1 * hz), band(5.4, 6.6, inOrders)],
      )
      expect(acceleration / g).toBeCloseTo(1, 2)
      expect(velocity / mmPerS(g, hz)).toBeCloseTo(1, 2)
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('a long record parts two tones that lie closer than the usual resolution', () => {
  const [value] = waveformBands(
    sines(
      [
        [98.6, 1],
        [100, 0.2],
      ],
      10,
    ),
    1480,
    [band(99.5, 100.5)],
  )
  expect(value).toBeCloseTo(0.2, 2)
})

test('a spectrum gives a band in either quantity, and none beyond its last line', () => {
  const { indicators } = spectrumIndicators(spectrum('drive', 2), 1500, [
    band(0.8, 1.2, { quantity: 'velocity', axis: 'orders' }),
    band(20, 30),
    band(900, 1100, { name: 'Beyond' }),
  ])
  expect(indicators['velocity:Vanes']).toBeCloseTo(2, 5)
  expect(indicators['acceleration:Vanes']).toBeCloseTo(2 / mmPerS(1, 25), 5)
  expect(indicators).not.toHaveProperty('acceleration:Beyond')
})

test.each([
  ['speed', band(1, 2, { axis: 'orders' }), 'g'],
  ['high', band(2000, 3000), 'g'],
  ['low', band(0.5, 30), 'g'],
  ['narrow', band(100, 101), 'g'],
  ['unit', band(100, 200), 'V'],
])('a record that cannot give a band says why: %s', (obstacle, one, unit) => {
  expect(placeBand(one, null, waveformReach(RATE_HZ, RATE_HZ, unit))).toBe(obstacle)
  expect(waveformBands({ ...sines([[100, 1]], 1), unit }, null, [one])).toEqual([null])
})
