import { expect, test } from 'vitest'
import { BANDS } from '../../../src-main/learning/features/bands.ts'
import { meanBands, writeShape } from '../../../src-main/learning/features/spectrum-shape.ts'
import { noise } from '../../signal/signals.ts'

test('the shape keeps a new line, and loses a gain and a tilt', () => {
  const usual = noise(BANDS)
  const changed = usual.map((value, band) => value + 2 + 0.01 * band + Number(band === 100))
  const shape = new Float32Array(BANDS)
  writeShape(changed, meanBands([[usual], [null]], 0), shape)
  expect(shape[100]).toBeCloseTo(1, 1)
  expect(Math.max(...shape.with(100, 0).map(Math.abs))).toBeLessThan(0.07)
})
