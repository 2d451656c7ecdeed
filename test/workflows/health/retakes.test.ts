import { expect, test } from 'vitest'
import { casePlant, HEALTHY } from '../../support/cases.ts'

const HOUR = 3_600_000

test.each([
  ['a far louder one counts', HEALTHY, [1, 10], 3],
  ['a slightly louder one waits', HEALTHY, [1.9], 0],
  ['a calm one does not clear a raised visit', [...HEALTHY, 4], [1], 2],
])('of the readings that follow a visit within hours, %s', (_, visits, retakes, level) => {
  const pump = casePlant().machine('Pump', visits)
  const last = pump.timeOf(visits.length - 1)
  pump.graded(retakes.forEach((value, at) => pump.store(value, last + (at + 1) * HOUR)))
  expect(pump.verdict().level).toBe(level)
  expect(pump.cases()).toHaveLength(Math.sign(level))
})
