import fc from 'fast-check'
import { expect, test } from 'vitest'
import { spreadOut, withBoundary } from '../../../src-renderer/label/boundaries.ts'

test('boundaries stay positive and ascending, however they are dragged', () => {
  const moves = fc.array(fc.tuple(fc.nat(2), fc.double({ min: -10, max: 100, noNaN: true })))
  fc.assert(
    fc.property(moves, (made) => {
      const [mild, moderate, fault] = made.reduce(
        (now, move) => withBoundary(now, ...move),
        [1.5, 3, 6],
      )
      expect(0 < mild && mild < moderate && moderate < fault).toBe(true)
    }),
  )
})

test('handles move apart only where they would overlap', () => {
  expect(spreadOut([200, 195, 100], 20)).toEqual([200, 180, 100])
})
