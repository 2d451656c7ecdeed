import { expect, test } from 'vitest'
import { indicatorAxis } from '../../../src-renderer/status/indicator-option.ts'
import {
  cellOf,
  columnsOf,
  firstChoice,
  worstFirst,
} from '../../../src-renderer/status/sensor-table.ts'

const cell = (indicator, value = 1, mild = 2, level = 0) => ({
  indicator,
  value,
  level,
  limits: [mild, null, null],
})
const sensor = (id, indicators, more = {}) => ({
  id,
  name: `point ${id}`,
  level: 0,
  problem: null,
  indicators,
  ...more,
})

test('the columns are those that some sensor has, velocity first, with the bands as one', () => {
  const sensors = [
    sensor(1, [cell('temperature')]),
    sensor(2, [cell('velocity'), cell('band-45'), cell('band-4000')]),
  ]
  const titles = columnsOf(sensors).map(({ title }) => title)
  expect(titles).toEqual(['Velocity', 'Temperature', 'Worst band'])
})

test('a folded column shows the worst level, and then what is nearest its limit', () => {
  const bands = [cell('band-45', 5, 20), cell('band-4000', 0.1, 0.11)]
  const shown = (cells) => cellOf(sensor(1, cells), columnsOf([sensor(1, cells)])[0]).indicator
  expect(shown(bands)).toBe('band-4000')
  expect(shown([...bands, cell('band-90', 3, null, 2)])).toBe('band-90')
})

test('it opens on the worst sensor that has a reading, and a failed one precedes the normal', () => {
  const sensors = [
    sensor(1, [cell('velocity')]),
    sensor(2, [], { level: null, problem: 'flat' }),
    sensor(3, [cell('temperature')], { level: 2 }),
  ]
  expect(worstFirst(sensors).map(({ id }) => id)).toEqual([3, 2, 1])
  expect(firstChoice(sensors, 'point 3')).toEqual({ sensorId: 3, indicator: 'temperature' })
  expect(firstChoice(sensors.slice(0, 2), null)).toEqual({ sensorId: 1, indicator: 'velocity' })
  expect(firstChoice([sensors[1]], null)).toBeNull()
})

test('and on what has risen there, where that is not its velocity', () => {
  const worn = sensor(1, [cell('velocity'), cell('acceleration', 3, null, 2)], { level: 2 })
  expect(firstChoice([worn], 'point 1').indicator).toBe('acceleration')
})

test('the axis holds the limits up to the next one, and temperatures below zero', () => {
  const spanOf = (value, limits, unit) =>
    indicatorAxis([{ value, baseline: null, limits }], unit, false).span
  const [bottom, top] = spanOf(0.5, [1, 20, 40], 'g')
  expect([bottom, top > 1, top < 20]).toEqual([0, true, true])
  expect(spanOf(98, [80, 90, 105], '°C')[0]).toBeLessThan(80)
  expect(spanOf(-12, [80, 90, 105], '°C')[0]).toBeLessThan(-12)
})
