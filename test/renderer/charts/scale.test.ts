import { expect, test } from 'vitest'
import { logTicks } from '../../../src-renderer/charts/axes.ts'
import { scaleOf, stretchOf, zoomed } from '../../../src-renderer/charts/scale.ts'

test('a logarithmic scale gives each decade the same height, both ways', () => {
  const scale = scaleOf({ kind: 'log', span: [0.1, 10] }, [200, 0])
  expect(scale.toPixel(1)).toBeCloseTo(100)
  expect(scale.toValue(50)).toBeCloseTo(Math.sqrt(10))
})

test('zooming keeps its pivot in place and stays within the whole', () => {
  expect(zoomed([0, 100], [0, 100], 0.5, 20)).toEqual([10, 60])
  expect(stretchOf([0, 100], 90, 30)).toEqual([70, 100])
  expect(zoomed([0, 100], [10, 70], 2)).toBeNull()
})

test('a logarithmic axis has round ticks at any width', () => {
  expect(logTicks([0.9, 1.6])).toEqual([1, 1.2, 1.5])
  expect(logTicks([0.7, 21])).toEqual([1, 2, 5, 10, 20])
  expect(logTicks([0.0005, 300])).toEqual([0.001, 0.01, 0.1, 1, 10, 100])
})
