import fc from 'fast-check'
import { expect, test } from 'vitest'
import { forecast } from '../../src-main/learning/forecast.ts'
import { createRandom } from '../../src-main/signal/random.ts'

const BOUNDARIES = [1.5, 2.5, 5]

function history(count, riseAt, seed = 1) {
  const random = createRandom(seed)
  return Array.from({ length: count }, (_, time) => ({
    time,
    rise: riseAt(time) * Math.exp(0.03 * random.normal()),
  }))
}

test('steady growth arrives within the range', () => {
  fc.assert(
    fc.property(fc.integer({ min: 12, max: 2000 }), fc.nat(), (count, seed) => {
      const rate = Math.log(2) / count
      const said = forecast(
        history(count, (time) => Math.exp(rate * time), seed),
        BOUNDARIES,
      )
      fc.pre(said !== null)
      const truth = Math.log(2.5) / rate - (count - 1)
      expect(said.level).toBe(2)
      expect(said.earliest).toBeLessThan(truth)
      expect(said.latest).toBeGreaterThan(truth)
    }),
  )
})

test('it speaks for clear growth, whatever the unit of time', () => {
  const rises = history(300, (time) => 2 ** (time / 300))
  const inSeconds = rises.map(({ time, rise }) => ({ time: 60 * time, rise }))
  expect(forecast(inSeconds, BOUNDARIES).latest).toBeCloseTo(
    60 * forecast(rises, BOUNDARIES).latest,
  )
})

test.each([
  ['a flat history', () => 1.3],
  ['a step', (time) => (time < 250 ? 1 : 2)],
  ['a climb that has levelled off', (time) => 2 ** Math.min(1, time / 200)],
  ['a recovery from running in', (time) => 0.6 + time / 700],
  ['a fall', (time) => 2.4 - time / 300],
  ['a machine already at fault', (time) => 5 + time / 30],
])('%s gives no forecast', (_, riseAt) => {
  fc.assert(
    fc.property(fc.nat(), (seed) => forecast(history(300, riseAt, seed), BOUNDARIES) === null),
  )
})
