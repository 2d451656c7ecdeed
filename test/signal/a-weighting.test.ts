import { expect, test } from 'vitest'
import { aWeighting } from '../../src-main/signal/a-weighting.ts'

/** IEC 61672-1's values, by third-octave band: band n is at 10^(n/10) Hz. */
const TABLE = {
  10: -70.4,
  15: -39.4,
  18: -26.2,
  20: -19.1,
  24: -8.6,
  27: -3.2,
  30: 0,
  33: 1.2,
  36: 1,
  39: -1.1,
  42: -6.6,
  43: -9.3,
}

test.for(Object.entries(TABLE))('band %s is weighted by %d dB', ([band, decibels]) => {
  expect(20 * Math.log10(aWeighting(10 ** (band / 10)))).toBeCloseTo(decibels, 1)
})
