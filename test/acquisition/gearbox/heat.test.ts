import { expect, test } from 'vitest'
import { settledTemperatures, warm } from '../../../src-main/acquisition/gearbox/heat.ts'
import { running } from './states.ts'

const cold = settledTemperatures({ ...running(), rpm: 0, load: 0 })

test('a machine that has long stood still is as warm as the room', () => {
  expect(new Set(Object.values(cold))).toEqual(new Set([20]))
})

test('the housing makes 63% of its rise in 20 minutes', () => {
  const rise = warm(cold, running(), 1200).housing - 20
  expect(rise / (running().temperaturesC.housing - 20)).toBeCloseTo(1 - 1 / Math.E, 6)
})

test('many short steps end where one long step does', () => {
  const worn = running({ friction: 0.5 })
  let stepped = cold
  for (let step = 0; step < 20; step++) stepped = warm(stepped, worn, 30)
  for (const [part, value] of Object.entries(warm(cold, worn, 600))) {
    expect(stepped[part]).toBeCloseTo(value, 6)
  }
})

test('in the end every part settles', () => {
  const worn = running({ friction: 1 })
  expect(warm(cold, worn, 1e6)).toEqual(worn.temperaturesC)
})
