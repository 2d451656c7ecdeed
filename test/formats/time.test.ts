import fc from 'fast-check'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { settleTime } from '../../src-main/formats/file-time.ts'
import { parseTime } from '../../src-main/formats/time.ts'
import { refusal } from './checks.ts'

beforeAll(() => void vi.stubEnv('TZ', 'Europe/Berlin'))
afterAll(() => void vi.unstubAllEnvs())

test.each([
  '2024-03-14 14:30',
  '2024-03-14T14:30:00.000',
  '2024-03-14T13:30:00Z',
  '2024-03-14 13:30 UTC',
  '2024-03-14 09:30:00 -04:00',
  '2024-03-14T19:00:00+0530',
  '2024-03-14 15:30:00.000 UTC+02:00',
  '2024/3/14 14:30',
  '14.03.2024 14:30',
  '3/14/2024 2:30:00 PM',
  '14-Mar-2024 14:30:00',
  'Thursday, March 14, 2024, 2:30 pm',
  '20240314T133000Z',
  '2024.03.14.14.30.00',
  '1710423000',
])('%s is half past two in Berlin', (text) => {
  expect(parseTime(text)).toBe(Date.UTC(2024, 2, 14, 13, 30))
})

test('a date alone is local midnight', () => {
  expect(parseTime('2024-07-01')).toBe(Date.UTC(2024, 5, 30, 22))
})

test.each([
  ['01/02/2024', /which is the day/],
  ['2024-02-30', /not a date/],
  ['2024-03-14 25:00', /not a date/],
  ['2024-03-14 14:30 EST', /not a date/],
  ['14/03/24', /not a date/],
  ['45365.5', /not a date/],
  ['14:30', /not a date/],
  ['2024-03-31 02:30', /never happened/],
  ['2024-10-27 02:30', /happened twice/],
])('%s is refused', (text, message) => expect(refusal(() => parseTime(text))).toMatch(message))

test('any instant reads back from its ISO form', () => {
  const instants = fc.integer({ min: 0, max: 4e12 })
  fc.assert(
    fc.property(
      instants,
      (time) => void expect(parseTime(new Date(time).toISOString())).toBe(time),
    ),
  )
})

test.each([
  ['pump_2024-03-14_14-30-00.csv', Date.UTC(2024, 2, 14, 13, 30)],
  ['data-20240314T143000Z.mat', Date.UTC(2024, 2, 14, 14, 30)],
  ['acc_00001.csv', null],
  ['2024-03-14.csv', Date.UTC(2024, 2, 13, 23)],
  ['19700101_000012.wav', null],
  ['12345678901234.csv', null],
  ['2024.10.27.02.30.00', null],
])('the name %s gives the time %s', (name, time) =>
  expect(settleTime({ time: null }, name).time).toBe(time),
)
