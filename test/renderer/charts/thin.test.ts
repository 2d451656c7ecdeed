import { expect, test } from 'vitest'
import { thin } from '../../../src-renderer/charts/thin.ts'

const series = (count) => Array.from({ length: count }, (_, x) => ({ x, y: Math.sin(x) }))

test('a one-sample spike and dip survive, in order, among two points a pixel', () => {
  const points = series(100_000)
  points[31_337].y = 50
  points[31_338].y = -50
  const kept = thin(points, [0, 100_000], 500)
  expect(kept.length).toBeLessThanOrEqual(1000)
  expect(kept.filter(({ y }) => Math.abs(y) === 50).map(({ x }) => x)).toEqual([31_337, 31_338])
})

test('a lone point far from a burst is kept', () => {
  const lone = { x: 1e6, y: 0 }
  expect(thin([...series(5000), lone], [0, 2e6], 100)).toContain(lone)
})

test('zooming in brings back every point of the stretch', () => {
  const points = series(10_000)
  expect(thin(points, [100, 199], 500)).toEqual(points.slice(100, 200))
})
