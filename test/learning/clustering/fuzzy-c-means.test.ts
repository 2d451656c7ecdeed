import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fuzzyCMeans, memberships } from '../../../src-main/learning/clustering/fuzzy-c-means.ts'
import { sum } from '../../../src-main/signal/statistics.ts'

const values = fc
  .uniqueArray(fc.integer({ min: 1, max: 10_000 }), { minLength: 8, maxLength: 60 })
  .map((list) => list.map((value) => value / 100))

test('finds four groups of very different sizes', () => {
  const group = (centre, count) =>
    Array.from({ length: count }, (_, at) => centre + 0.02 * Math.sin(at))
  const centres = fuzzyCMeans([group(9, 5), group(1, 900), group(4, 30), group(2, 80)].flat(), 4)
  expect(centres).toEqual([1, 2, 4, 9].map((centre) => expect.closeTo(centre, 1)))
})

test('each centre is the mean of the values, weighted by squared membership', () => {
  fc.assert(
    fc.property(values, (list) => {
      const centres = fuzzyCMeans(list, 4)
      expect(centres).toEqual(centres.toSorted((a, b) => a - b))
      centres.forEach((centre, index) => {
        const weights = list.map((value) => memberships(value, centres)[index] ** 2)
        const weighted = sum(list.map((value, at) => value * weights[at])) / sum(weights)
        expect(weighted).toBeCloseTo(centre, 2)
      })
    }),
  )
})

test('a change of unit scales the centres and nothing else', () => {
  fc.assert(
    fc.property(values, (list) => {
      const scaled = fuzzyCMeans(
        list.map((value) => 8 * value),
        4,
      )
      expect(scaled).toEqual(fuzzyCMeans(list, 4).map((centre) => expect.closeTo(8 * centre, 6)))
    }),
  )
})

test('memberships sum to one, and a value on a centre belongs to it', () => {
  expect(memberships(2, [1, 2, 3])[1]).toBeCloseTo(1)
  expect(memberships(0, [1, 2])).toEqual([0.8, 0.2])
})
