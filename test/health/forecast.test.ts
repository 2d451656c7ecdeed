import fc from 'fast-check'
import { expect, test } from 'vitest'
import { newAssetState, watchedOf } from '../../src-main/health/asset-state.ts'
import { gradeVisit } from '../../src-main/health/engine.ts'
import { forecast } from '../../src-main/health/forecast.ts'
import { outlookOf } from '../../src-main/health/outlook.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { range } from '../../src-main/signal/statistics.ts'
import { DAY_MS, forecastText } from '../../src-main/vocabulary.ts'
import { premisesFor, visitOf } from '../support/visits.ts'

const LIMIT = Math.log(2.5)

/** The logarithms of `riseAt`, with a scatter of 3%. */
function history(count, riseAt, seed = 1) {
  const random = createRandom(seed)
  return Array.from({ length: count }, (_, time) => ({
    time,
    value: Math.log(riseAt(time)) + 0.03 * random.normal(),
  }))
}

const seriesOf = (points) => ({ length: points.length, at: (back) => points.at(-1 - back) ?? null })

test('steady growth arrives within the range', () => {
  fc.assert(
    fc.property(fc.integer({ min: 12, max: 2000 }), fc.nat(), (count, seed) => {
      const rate = Math.log(2) / count
      const said = forecast(seriesOf(history(count, (time) => Math.exp(rate * time), seed)), LIMIT)
      fc.pre(said !== null)
      const truth = LIMIT / rate - (count - 1)
      expect(said.earliest).toBeLessThan(truth)
      expect(said.latest).toBeGreaterThan(truth)
    }),
  )
})

test('it speaks for clear growth, whatever the unit of time', () => {
  const points = history(300, (time) => 2 ** (time / 300))
  const inSeconds = points.map(({ time, value }) => ({ time: 60 * time, value }))
  expect(forecast(seriesOf(inSeconds), LIMIT).latest).toBeCloseTo(
    60 * forecast(seriesOf(points), LIMIT).latest,
  )
})

test.each([
  ['a flat history', () => 1.3],
  ['a fall', (time) => 2.4 - time / 300],
])('%s gives no forecast', (_, riseAt) => {
  fc.assert(
    fc.property(fc.nat(), (seed) => forecast(seriesOf(history(300, riseAt, seed)), LIMIT) === null),
  )
})

// These end flat just under the limit, where scatter alone now and then looks like a last climb.
test.each([
  ['a step', (time) => (time < 250 ? 1 : 2), 12],
  ['a climb that has levelled off', (time) => 2 ** Math.min(1, time / 200), 3],
])('%s gives a forecast only by rare chance', (_, riseAt, most) => {
  const spoken = range(1000).filter((seed) => forecast(seriesOf(history(300, riseAt, seed)), LIMIT))
  expect(spoken.length).toBeLessThanOrEqual(most)
})

/** What the engine says after 200 hourly readings at the baseline, and 300 of `riseAt`. */
function outlookAfter(riseAt, seed) {
  const [state, premises] = [newAssetState(), premisesFor(['drive'])]
  const points = history(500, (time) => (time < 200 ? 1 : riseAt(time - 200)), seed)
  const graded = points.map(({ time, value }) => {
    const visit = visitOf(time + 1, 3_600_000 * time, [{ acceleration: Math.exp(value) }])
    return gradeVisit(state, visit, premises)
  })
  const readingOf = (_, number) => graded[number - 1].readings[0]
  return outlookOf(watchedOf(state, premises), graded.at(-1).level, readingOf)
}

test('a mild machine’s forecast is for Moderate', () => {
  expect(outlookAfter((time) => 2 ** (time / 300), 1)).toMatchObject({ level: 2, sensor: 'drive' })
})

test.each([
  ['a recovery from running in', (time) => 0.6 + time / 700],
  ['a machine already at fault', (time) => 5 + time / 30],
])('%s gives no forecast', (_, riseAt) => {
  fc.assert(fc.property(fc.nat(), (seed) => outlookAfter(riseAt, seed) === null))
})

test.each([
  [5, 'Moderate between day 10 and day 40'],
  [20, 'Moderate by day 40, and possibly already'],
  [50, 'Moderate was expected by day 40'],
])('on day %d, a range from day 10 to day 40 reads “%s”', (today, text) => {
  const outlook = { level: 2, from: 0, earliestMs: 10 * DAY_MS, latestMs: 40 * DAY_MS }
  expect(forecastText(outlook, (time) => `day ${time / DAY_MS}`, today * DAY_MS)).toBe(text)
})
