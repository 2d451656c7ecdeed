import { expect, test } from 'vitest'
import { PALETTES } from '../../../src-renderer/shell/palettes.ts'
import { learningOption } from '../../../src-renderer/train/curve-option.ts'

test('each fold has its own lines, in per cent, and a missing check is not drawn as zero', () => {
  const curves = [
    { fold: 0, epoch: 1, accuracy: 0.5, validationAccuracy: 0.25 },
    { fold: 1, epoch: 1, accuracy: 0.75, validationAccuracy: null },
  ]
  const { series, yAxis } = learningOption(curves, 'accuracy', PALETTES.light)
  expect(series.map(({ data }) => data)).toEqual([[[1, 50]], [[1, 25]], [[1, 75]], []])
  expect(yAxis).toMatchObject({ min: 0, max: 100 })
})
