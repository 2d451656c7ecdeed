import fc from 'fast-check'
import { expect, test } from 'vitest'
import { plotPoints } from '../../src-main/signal/plot-points.ts'
import { noise } from './signals.ts'

test('keeps the first, lowest, highest and last point of each bucket', () => {
  expect(plotPoints([3, 9, 4, 1, 2, 5, 5, 6, 0, 7, 8, 9], 2)).toEqual([0, 1, 3, 5, 6, 8, 11])
})

test('a one-sample spike survives among few, ascending points', () => {
  fc.assert(
    fc.property(fc.nat(4999), fc.integer({ min: 1, max: 800 }), fc.boolean(), (at, buckets, up) => {
      const indices = plotPoints(noise(5000).fill(up ? 50 : -50, at, at + 1), buckets)
      expect(indices).toContain(at)
      expect(indices.length).toBeLessThanOrEqual(4 * buckets)
      expect(indices).toEqual([...new Set(indices)].sort((left, right) => left - right))
    }),
  )
})

test('a short series is kept whole', () => {
  expect(plotPoints([4, 4, 4], 100)).toEqual([0, 1, 2])
  expect(plotPoints([], 100)).toEqual([])
})

test('a gap hides no extreme', () => {
  expect(plotPoints([NaN, 1, 9, 1, 0, 1], 1)).toEqual([0, 2, 4, 5])
})
