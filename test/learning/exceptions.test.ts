import { expect, test } from 'vitest'
import { exceptionalLabel, exceptionsFor } from '../../src-main/learning/exceptions.ts'
import { COMMON_FEATURES, part } from '../../src-main/learning/features/window-features.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { range } from '../../src-main/signal/statistics.ts'

const sensors = [{ kind: 'vibration' }, { kind: 'vibration' }]
const random = createRandom(1)

/** One window of two sensors. `tone` raises one line, and `louder` the RMS, in log units. */
function rowsOf({ tone = 0, louder = 0 } = {}) {
  const row = sensors.map(() => {
    const features = Float32Array.from(range(COMMON_FEATURES), () => 0.05 * random.normal())
    features[0] = louder
    part(features, 'spectrum')[30] += tone
    return features
  })
  return [row]
}

/** A model whose one exception is a whine with this label, among plain measurements with the other. */
function cardWith(label, other, target = 'level') {
  const whine = { label, rows: rowsOf({ tone: 2 }) }
  const plain = range(100).map(() => ({ label: other, rows: rowsOf() }))
  const exceptions = exceptionsFor(sensors, [whine], [whine, ...plain])
  return { card: { sensors, target, exceptions }, whine }
}

test('an exception reaches new measurements that are like it, and no others', () => {
  const { card, whine } = cardWith(2, 0)
  const labelOf = (rows) => exceptionalLabel(card, rows, 0)
  expect(labelOf(whine.rows)).toBe(2)
  expect(labelOf(rowsOf({ tone: 2 }))).toBe(2)
  expect(range(200).filter(() => labelOf(rowsOf()) !== null)).toEqual([])
  expect(labelOf(rowsOf({ tone: 2, louder: 0.3 }))).toBeNull()
  expect(labelOf([[whine.rows[0][0], null]])).toBeNull()
})

test('it lowers the level of the very measurement only, while conditions have no order', () => {
  const { card, whine } = cardWith(0, 2)
  expect(exceptionalLabel(card, whine.rows, 2)).toBe(0)
  expect(exceptionalLabel(card, rowsOf({ tone: 2 }), 2)).toBeNull()
  expect(exceptionalLabel(cardWith(0, 2, 'condition').card, rowsOf({ tone: 2 }), 2)).toBe(0)
})
