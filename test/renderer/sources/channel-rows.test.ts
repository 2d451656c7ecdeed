import { expect, test } from 'vitest'
import {
  channelRows,
  proposeSource,
  readingOf,
  stillMissing,
} from '../../../src-renderer/sources/channel-rows.ts'

const UNSTATED = { unit: null, rate: null, foreignUnit: false, confirmed: null }

function rowsOf(...given) {
  const channels = given.map((one, at) => ({ ...UNSTATED, name: `c${at}`, source: at + 1, ...one }))
  return channelRows({ files: [{ file: 'a.csv', channels }] })
}

test.each([
  ['column 5', 'acc_00005.csv', '5'],
  ['X097_DE_time', 'D:\\rig 2\\97.mat', '*_DE_time'],
  ['K001_1.Y(7)', '/data/K001_1.mat', '*.Y(7)'],
  ['pump_12', 'pump_12.mat', '5'],
  ['ch01', '1.csv', 'ch01'],
  ['AI101', 'run-7.csv', 'AI101'],
])('%s of %s is found by %s', (name, file, source) => {
  expect(proposeSource({ name, source: 5 }, file)).toBe(source)
})

test('nothing that the file leaves unsaid is filled in', () => {
  const rows = rowsOf({})
  expect(stillMissing(rows, null)).toMatch(/unit/)
  rows[0].unit = 'unknown'
  expect(stillMissing(rows, null)).toMatch(/measures/)
  rows[0].kind = 'sound'
  for (const rateHz of [null, NaN, 0]) expect(stillMissing(rows, rateHz)).toMatch(/rate/)
  expect(stillMissing(rows, 8000)).toBeNull()
})

test('what the file states wins over what was confirmed before', () => {
  const confirmed = { source: '1', name: 'drive', kind: 'vibration', unit: 'g' }
  const rows = rowsOf({ unit: 'm/s²', rate: 1000, confirmed }, { unit: 'Pa', rate: 1000 })
  expect(rows[0].unitFixed).toBe(true)
  expect(readingOf(rows, 25_600)).toEqual({ channels: [{ ...confirmed, unit: 'm/s²' }] })
})

test('a unit that cannot be converted can only be unknown', () => {
  expect(rowsOf({ foreignUnit: true })).toMatchObject([{ unit: 'unknown', unitFixed: true }])
})

test('two sensors cannot share a name', () => {
  const rows = rowsOf(
    { unit: 'g', kind: 'vibration', name: 'X' },
    { unit: 'g', kind: 'vibration', name: 'x' },
  )
  expect(stillMissing(rows, 8000)).toMatch(/name of its own/)
})
