import fc from 'fast-check'
import { expect, test } from 'vitest'
import { lifeStates } from '../../../src-main/acquisition/gearbox/life-states.ts'
import { createRandom } from '../../../src-main/signal/random.ts'

const statesOf = (count, seed, intervalSeconds = 30) => [
  ...lifeStates({ count, intervalSeconds }, createRandom(seed)),
]

test('a life of any length runs from new to failed, and stops for 2% of a long one', () => {
  const anyCount = fc.oneof(fc.integer({ min: 2, max: 60 }), fc.integer({ min: 60, max: 2000 }))
  const anyInterval = fc.constantFrom(0, 1, 30, 86_400)
  fc.assert(
    fc.property(anyCount, fc.integer(), anyInterval, (count, seed, intervalSeconds) => {
      const states = statesOf(count, seed, intervalSeconds)
      expect(states).toHaveLength(count)
      expect(states[0].damage.spall).toBe(0)
      expect(states.at(-1).damage.spall).toBeGreaterThan(0.8)
      expect(states[0].rpm * states.at(-1).rpm).toBeGreaterThan(0)
      const stopped = states.filter(({ rpm }) => rpm === 0)
      expect(stopped).toHaveLength(count < 30 ? 0 : Math.round(0.02 * count))
      const temperatures = states.flatMap(({ temperaturesC }) => Object.values(temperaturesC))
      expect(temperatures.every((value) => value > 5 && value < 150)).toBe(true)
    }),
  )
})

test('a life of one measurement is a new machine', () => {
  expect(statesOf(1, 1)).toMatchObject([{ damage: { spall: 0 } }])
})

test('seeds differ in which race fails, and when', () => {
  const lives = Array.from({ length: 10 }, (_, seed) => statesOf(500, seed))
  const onsets = lives.map((states) => states.findIndex(({ damage }) => damage.spall > 0.1))
  expect(new Set(lives.map((states) => states[0].damage.race)).size).toBe(2)
  expect(new Set(onsets).size).toBeGreaterThan(5)
})

test('the motor slows as its load drifts up', () => {
  const byLoad = statesOf(20, 1, 7200).sort((left, right) => left.load - right.load)
  expect(byLoad.at(-1).load - byLoad[0].load).toBeGreaterThan(0.05)
  expect(byLoad.slice(1).every(({ rpm }, index) => rpm < byLoad[index].rpm)).toBe(true)
})

test('the housing cools through a stop, and is slow to recover', () => {
  const states = statesOf(8000, 1)
  const stop = states.findIndex(({ rpm }) => rpm === 0)
  const restart = states.findIndex(({ rpm }, index) => index > stop && rpm > 0)
  const housingC = (index) => states[index].temperaturesC.housing
  expect(housingC(stop - 1) - housingC(stop)).toBeLessThan(1)
  expect(housingC(stop - 1) - housingC(restart)).toBeGreaterThan(8)
  expect(housingC(restart + 120) - housingC(restart)).toBeGreaterThan(8)
})
