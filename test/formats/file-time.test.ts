import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { openRecording } from '../../src-main/formats/read-recording.ts'
import { importer } from '../support/importing.ts'
import { refusal, saved } from './checks.ts'

beforeAll(() => void vi.stubEnv('TZ', 'Europe/Berlin'))
afterAll(() => void vi.unstubAllEnvs())

const TABLE = 'Sample rate: 1000\nX (g)\n1\n2\n4\n'
const timeOf = async (above, name, order) =>
  (await openRecording(saved(above + TABLE, name), order)).time

test.each([
  ['', 'pump 2024-03-14 02-30-00 PM.csv'],
  ['', 'Recording 2024-03-14 at 2.30.00 pm.csv'],
  ['', '20240314_143000_amplifier.csv'],
  ['', 'pump_14.03.2024_14-30-00.csv'],
  ['', '03-14-2024 143000.csv'],
  ['Date: 2024-03-14\nTime: 13:30:00\nTime zone: UTC\n', 'a'],
  ['Start time: 2024-03-14 08:30:00\nTime zone: UTC-05:00\n', 'a'],
  ['Start time: 2024-03-14 13:30:00Z\nTime zone: +01:00\n', 'a'],
  ['Start time,14/03/2024 14:30\n', 'a'],
])('%j in %j is half past two in Berlin', async (above, name) => {
  expect(await timeOf(above, name)).toBe(Date.UTC(2024, 2, 14, 13, 30))
})

test.each([
  ['Start time: 02/03/2024 10:30\n', 'a', /^Line 1: .*"02\/03\/2024"/],
  ['', '02-03-2024_10-30-00.csv', /^Its name: .*"02-03-2024"/],
])('%j in %j needs the order of day and month', async (above, name, doubt) => {
  const { time, timeDoubt } = await openRecording(saved(above + TABLE, name))
  expect([time, timeDoubt]).toEqual([null, expect.stringMatching(doubt)])
  expect(await timeOf(above, name, 'day-first')).toBe(Date.UTC(2024, 2, 2, 9, 30))
  expect(await timeOf(above, name, 'month-first')).toBe(Date.UTC(2024, 1, 3, 9, 30))
})

test('a date that contradicts the stated order is refused', async () => {
  expect(await refusal(() => timeOf('Start: 14/03/2024 10:30\n', 'a', 'month-first'))).toMatch(
    /^Line 1: "14\/03\/2024" has the day first/,
  )
})

test('a file that was left undated gets its date when the order is stated', async () => {
  const { run, measurements } = importer()
  const paths = [saved(`Start: 02/03/2024 10:30\n${TABLE}`)]
  expect((await run({ paths })).notes).toEqual([
    expect.stringMatching(/undated\. Line 1.*--date-order/),
  ])
  expect(measurements()).toMatchObject([{ time: null }])
  expect((await run({ paths, reading: { dateOrder: 'day-first' } })).notes).toEqual([])
  expect(measurements()).toMatchObject([{ time: Date.UTC(2024, 2, 2, 9, 30) }])
})
