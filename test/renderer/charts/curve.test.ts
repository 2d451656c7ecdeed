import fc from 'fast-check'
import { expect, test } from 'vitest'
import { visiblePoints } from '../../../src-renderer/charts/curve.ts'
import { placed } from '../../../src-renderer/charts/marks.ts'

test('a one-sample spike either way survives any zoom that holds it', () => {
  const place = fc.integer({ min: 0, max: 9998 })
  const property = fc.property(
    place,
    place,
    place,
    fc.integer({ min: 1, max: 900 }),
    (at, left, right, columns) => {
      const values = new Float32Array(10_000)
      values.set([5, -3], at)
      const points = visiblePoints(
        { start: 0, step: 1, values },
        [at - left, at + 1 + right],
        columns,
      )
      expect(points.filter(([, y]) => y !== 0)).toEqual([
        [at, 5],
        [at + 1, -3],
      ])
      expect(points.length).toBeLessThanOrEqual(2 * columns)
    },
  )
  fc.assert(property, { numRuns: 60, seed: 1 })
})

test('labels that would collide take other rows, and the last go without', () => {
  const marks = [10, 11, 12, 13, 99, 200].map((x) => ({ x, label: 'BPFO', kind: 'expected' }))
  const laid = placed(marks, [0, 100], (x) => 5 * x)
  expect(laid.map(({ row }) => row)).toEqual([0, 1, 2, null, 0])
  expect(laid.at(-1).flipped).toBe(true)
})
