import { expect, test } from 'vitest'
import { createStore, draw } from '../../../src-main/learning/engine/store.ts'
import { createRandom } from '../../../src-main/signal/random.ts'

test('a mask drops its share, keeps the mean at one, and is new at each draw', () => {
  const masks = createStore(
    [{ role: 'mask', name: 'dropout', shape: [40_000], rate: 0.75 }],
    'mask',
  )
  const random = createRandom(1)
  draw(masks, random)
  const first = masks.values.slice()
  draw(masks, random)
  expect(new Set(first)).toEqual(new Set([0, 4]))
  expect(first.reduce((sum, value) => sum + value) / first.length).toBeCloseTo(1, 1)
  expect(masks.values).not.toEqual(first)
})

test('weights start at their constant, or spread within 1/√fanIn', () => {
  const slots = [
    { role: 'weight', name: 'gain', shape: [2], start: { constant: 1 } },
    { role: 'weight', name: 'kernel', shape: [16, 50], start: { fanIn: 16 } },
  ]
  const weights = createStore(slots, 'weight')
  draw(weights, createRandom(1))
  const [gain, kernel] = weights.entries.map(({ view }) => [...view])
  expect(gain).toEqual([1, 1])
  expect(Math.min(...kernel)).toBeCloseTo(-0.25, 2)
  expect(Math.max(...kernel)).toBeCloseTo(0.25, 2)
})
