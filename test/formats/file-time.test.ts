import { utimesSync } from 'node:fs'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { openRecording } from '../../src-main/formats/read-recording.ts'
import { readWatched } from '../../src-main/workflows/monitor/read-watched.ts'
import { importer } from '../support/importing.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'
import { refusal } from './checks.ts'

beforeAll(() => void vi.stubEnv('TZ', 'Europe/Berlin'))
afterAll(() => void vi.unstubAllEnvs())

const TABLE = 'Sample rate: 1000\nX (g)\n1\n2\n4\n'
/** Alone in its folder. */
const saved = (text, name = 'sample') => writeFile(name, text, scratchFolder())
const timeOf = async (above, name, order) =>
  (await openRecording(saved(above + TABLE, name), order)).time

test.each([
  ['', 'pump 2024-03-14 02-30-00 PM.csv'],
  ['', 'Recording 2024-03-14 at 2.30.00 pm.csv'],
  ['', '20240314_143000_amplifier.csv'],
  ['', 'pump_14.03.2024_14-30-00.csv'],
  ['', '03-14-2024 143000.csv'],
  ['', 'pump_2024-03-14_14-30.csv'],
  ['Date: 2024-03-14\n', '20240314_143000.csv'],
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

test.each([
  ['', 'pump_2024-03-14.csv'],
  ['', '20240314_pump_2.csv'],
  ['', 'pump 14.03.2024.csv'],
  ['', 'pump_03_14_2024.csv'],
  ['', 'pump 14Mar2024.csv'],
  ['', 'March 14, 2024.csv'],
  ['Date: 2024-03-14\n', 'pump_2020-01-01.csv'],
  ['Date: 14/03/2024\n', 'a'],
])('%j in %j is the start of its day', async (above, name) => {
  expect(await timeOf(above, name)).toBe(Date.UTC(2024, 2, 13, 23))
})

test.each([
  ['', 'acc_00001.csv', /^Neither the file nor its name gives a date/],
  ['', '19700101_000012.csv', /^Its name: .*clock that was not set/],
  ['', '2024-02-30.csv', /^Its name: "2024-02-30" is not a date/],
  ['Start: 2024-10-27 02:30\n', 'a', /^Above its table: .*happened twice/],
  ['', 'pump 02.03.2024.csv', /^Its name: .*which is the day.*--date-order/],
])('an import says why %j in %j is undated', async (above, name, cause) => {
  const { notes } = await importer().run({ paths: [saved(above + TABLE, name)] })
  expect(notes.map((note) => note.split('was left undated. ')[1])).toEqual([
    expect.stringMatching(cause),
  ])
})

test('days in names order the files, and those of one day stay apart', async () => {
  const { run, measurements } = importer()
  const names = ['a 20.08.2024', 'b 20.07.2024', 'c 20.07.2024']
  await run({ paths: names.map((name, at) => saved(`${TABLE}${at}\n`, name)) })
  expect(measurements().map(({ time }) => new Date(time).getMonth())).toEqual([6, 6, 7])
})

test('one name in a folder proves the order of day and month for the rest', async () => {
  const folder = scratchFolder()
  const [path] = ['05.08.2024.csv', '20.07.2024.csv'].map((name) => writeFile(name, TABLE, folder))
  expect((await openRecording(path)).time).toBe(Date.UTC(2024, 7, 4, 22))
})

test.each([
  [new Date('2024-03-14T09:15Z'), '2024-03-14T09:15Z'],
  [new Date('2024-05-01T09:15Z'), '2024-03-13T23:00Z'],
])('a watched file of 14 March that was written at %j is of %s', async (written, time) => {
  const path = saved(TABLE, '2024-03-14_001.csv')
  utimesSync(path, written, written)
  expect(await readWatched(path, {}, 'pump')).toMatchObject({ time: Date.parse(time) })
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
  expect((await run({ paths, reading: { dateOrder: 'day-first' } })).notes).toEqual([
    expect.stringMatching(/added times/),
  ])
  expect(measurements()).toMatchObject([{ time: Date.UTC(2024, 2, 2, 9, 30) }])
})
