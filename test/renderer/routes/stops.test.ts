import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  added,
  moved,
  pointsOf,
  removed,
  rowsOf,
  stopsOf,
} from '../../../src-renderer/routes/stops.ts'

const point = fc.record({ assetId: fc.nat(4), sensor: fc.constantFrom('a', 'b', 'c') })
const key = ({ assetId, sensor }) => `${assetId}${sensor}`
const route = fc.uniqueArray(point, { selector: key, minLength: 1 })
const named = ({ stops, row }) => [stops[row.stop].assetId, stops[row.stop].sensors[row.point]]

test('moving a row loses no point, and the cursor goes with it', () => {
  const step = fc.constantFrom(-Infinity, -15, -1, 1, 15, Infinity)
  fc.assert(
    fc.property(route, fc.nat(), step, (points, at, by) => {
      const stops = stopsOf(points)
      expect(pointsOf(stops)).toEqual(points)
      const before = { stops, row: rowsOf(stops)[at % rowsOf(stops).length] }
      const after = moved(before, by)
      expect(pointsOf(after.stops).map(key).sort()).toEqual(points.map(key).sort())
      expect(named(after)).toEqual(named(before))
    }),
    { seed: 1 },
  )
})

test('new machines go after the cursor, and a known one gains only what it lacks', () => {
  const stops = [1, 2].map((assetId) => ({ assetId, sensors: ['a'] }))
  const wanted = [2, 3].map((assetId) => ({ assetId, sensors: ['A', 'b'] }))
  const edit = added({ stops, row: { stop: 0, point: 0 } }, wanted)
  expect(pointsOf(edit.stops).map(key)).toEqual(['1a', '3A', '3b', '2a', '2b'])
  expect(pointsOf(removed(edit).stops).map(key)).toEqual(['1a', '2a', '2b'])
})
