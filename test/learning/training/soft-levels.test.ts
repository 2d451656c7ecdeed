import { expect, test } from 'vitest'
import { range } from '../../../src-main/signal/statistics.ts'
import { softLevels } from '../../../src-main/learning/training/soft-levels.ts'

// The second sensor's log RMS decides the level; the first is unrelated to it.
const item = (logRms, label) => ({
  row: [Float32Array.of(Math.sin(999 * logRms)), Float32Array.of(logRms)],
  label,
})
const labelled = range(200).map((at) => item(at / 100, Number(at >= 100)))
const soften = softLevels({ sensors: ['a', 'b'], classes: [0, 1] }, labelled)

test('a label is blurred only near the cut', () => {
  expect(soften(item(0.2, 0))[0]).toBeCloseTo(1, 3)
  expect(soften(item(1, 1))[1]).toBeCloseTo(0.52, 1)
})

test('a correction that the cut does not explain stays whole', () => {
  expect(soften(item(0.98, 1))).toEqual([0, 1])
})
