import fc from 'fast-check'
import { expect, test } from 'vitest'
import { waveletMap } from '../../src-main/signal/wavelet.ts'
import { between, indexOfLargest, RATE_HZ, sampled, sine } from './signals.ts'

test('it matches PyWavelets', () => {
  const samples = Float32Array.from(
    { length: 512 },
    (_, n) =>
      Math.sin(2 * Math.PI * 0.02 * n + 0.00012 * n * n) + 0.5 * Math.cos(2 * Math.PI * 0.03 * n),
  )
  // 2 |cwt(samples, scales, "cmor2.0-0.955")| / √scale, from PyWavelets 1.8, which samples the wavelet.
  const expected = [0.407, 0.036, 0.006, 0.1747, 0.1838, 0.7276, 0.0005, 0.0005, 0.003]
  const map = waveletMap(samples, 1000, { rows: 3, columns: 512, lowHz: 20, highHz: 80 })
  const found = [0, 1, 2].flatMap((row) =>
    [128, 256, 384].map((at) => map.magnitudes[512 * row + at]),
  )
  expect(map.frequenciesHz).toEqual([20, 40, 80])
  expect(found).toEqual(expected.map((value) => expect.closeTo(value, 2)))
})

test('a sine reads its amplitude in its own row, whatever the offset', () => {
  const options = { rows: 9, columns: 5, lowHz: 400, highHz: 6400 }
  fc.assert(
    fc.property(fc.nat(8), between(0.1, 50), (row, amplitude) => {
      const wave = sine(400 * 2 ** (row / 2), amplitude)
      const { magnitudes } = waveletMap(
        sampled((time) => 9 + wave(time), { seconds: 0.1 }),
        RATE_HZ,
        options,
      )
      const middle = magnitudes.filter((_, at) => at % 5 === 2)
      expect(indexOfLargest(middle)).toBe(row)
      expect(middle[row] / amplitude).toBeCloseTo(1, 2)
    }),
    { numRuns: 20 },
  )
})

test('a one-sample spike shows in its own column', () => {
  const samples = new Float32Array(10_000).with(7350, 1)
  const { magnitudes } = waveletMap(samples, RATE_HZ, { rows: 4, columns: 100 })
  expect(indexOfLargest(magnitudes.subarray(300))).toBe(73)
})

test('a band past half the rate is refused', () => {
  expect(() => waveletMap(new Float32Array(64), 100, { rows: 2, columns: 2, highHz: 60 })).toThrow(
    /no band/,
  )
})
