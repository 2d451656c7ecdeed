import { afterEach, expect, test, vi } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { readLog } from '../../src-main/formats/log/read-log.ts'
import { openSource } from '../../src-main/formats/open-source.ts'
import { parseChannelOption } from '../../src-main/formats/reading.ts'
import { refusal, saved } from './checks.ts'

afterEach(() => vi.unstubAllEnvs())

async function logsOf(content, reading = {}) {
  const path = saved(content)
  return readLog((await openSource(path, reading)).log, path, reading)
}
const logOf = async (content, reading = {}) => (await logsOf(content, reading)).logs[0]
const columnsOf = ({ columns }) =>
  columns.map(({ sensor, unit, isPeak, values }) => [sensor, unit, isPeak, ...values])
const stated = (...options) => ({ channels: options.map(parseChannelOption) })
const at = (day, hour) => new Date(2024, 2, day, hour).getTime()

test.each([
  ['commas', 'Time,X (mm/s)\n2024-03-12 10:00,1.5\n2024-03-14 09:00:00,2.25\n'],
  ['newest first', 'Time,X (mm/s)\n2024-03-14 09:00,2.25\n2024-03-12 10:00,1.5\n'],
  ['the time last', 'X [mm/s];Dátum\n1,5;12.03.2024 10:00\n2,25;14.03.2024 09:00\n'],
  ['a date and a clock', 'Date,X (mm/s),Time\n3/12/2024,1.5,10:00 AM\n3/14/2024,2.25,9:00 AM\n'],
  ['spaces', 'Time X (mm/s)\n2024-03-12 10:00:00 1.5\n2024-03-14 09:00:00 2.25\n'],
  ['Unix times', `timestamp,X (mm/s)\n${at(12, 10) / 1000},1.5\n${at(14, 9) / 1000},2.25\n`],
  [
    'titles, a row of units, a counter, an empty row and a repeated header',
    'Pump 7\nExported,2024-04-01 08:00\nNo,Time,X\n,,mm/s\n1,2024-03-12 10:00,1.5\n2,2024-03-13 10:00,\n\nNo,Time,X\n3,2024-03-14 09:00,2.25\n',
  ],
])('a log with %s', async (_, text) => {
  const log = await logOf(text)
  expect([[...log.times], columnsOf(log)]).toEqual([
    [at(12, 10), at(14, 9)],
    [['X', 'mm/s', false, 1.5, 2.25]],
  ])
})

test('a workbook with a column of dates and one of clock times', async () => {
  const rows = [12, 13].map((day) => [new Date(Date.UTC(2024, 2, day)), '10:00', day / 8])
  const sheet = { data: [['Date', 'Time', 'X (g)'], ...rows], dateFormat: 'yyyy-mm-dd' }
  const log = await logOf(await writeWorkbook([sheet]).toBuffer())
  expect([...log.times, ...log.columns[0].values]).toEqual([at(12, 10), at(13, 10), 1.5, 1.625])
})

test('one row is a log, and rows less than a second apart are a waveform', async () => {
  expect((await logOf('Time,X (g)\n2024-03-12 10:00:00,1\n')).times).toHaveLength(1)
  for (const clock of [(row) => (row / 100).toFixed(2).padStart(5, '0'), (row) => `0${row >> 7}`]) {
    const rows = Array.from({ length: 400 }, (_, row) => `2024-03-12 10:00:${clock(row)},0.5\n`)
    expect(await openSource(saved(`Time,X (g)\n${rows.join('')}`), {})).toHaveProperty('recording')
  }
})

test('empty cells stay empty, and whatever else is left out is said', async () => {
  const { logs, notes } = await logsOf(
    [
      'Time,X (mm/s),T (°C),Battery (%),Highest line (Hz),Place',
      '2024-03-12 10:00,,-5,90,25,left',
      '2024-03-12 11:00,Bad,NaN,90,25,right',
      '2024-03-12 12:00,2,50,90,25,left',
      '2024-03-12 13:00,-9999,51,90,25,left',
      'Mean,2,32,90,25,',
    ].join('\n'),
  )
  expect(logs).toMatchObject([{ driveHz: null, load: null }])
  expect(columnsOf(logs[0])).toEqual([
    ['X', 'mm/s', false, NaN, 2, NaN],
    ['T', '°C', false, -5, 50, 51],
  ])
  expect(notes.join('\n')).toMatch(/"Bad" on line 3.*line 6.*"Place".*below zero.*"Battery"/s)
})

test('a header says what is a peak, a speed or a load', async () => {
  const header =
    'Time,A (g pk),A (gRMS),A (mm/s RMS),A (in/s) peak,A (°F),B (µm p-p),PP-101 (mg),Speed (rpm),Drive (Hz),Load'
  const log = await logOf(`${header}\n2024-03-12 10:00,9,1,2,0.1,120,50,7,1480,50,80\n`)
  expect(columnsOf(log)).toEqual([
    ['A', 'g', true, 9],
    ['A', 'g', false, 1],
    ['A', 'mm/s', false, 2],
    ['A peak', 'in/s', true, 0.1],
    ['A temperature', '°F', false, 120],
    ['B', 'µm', true, 25],
    ['PP-101', 'mg', false, 7],
  ])
  expect([...log.rpm, ...log.driveHz, ...log.load]).toEqual([1480, 50, 80])
})

test('columns without a unit are asked about, and may then share a sensor', async () => {
  const text = 'f;Timestamp;acc;vel\n32,8;2024-03-12 10:00:00;0,232;3,305\n'
  expect(await refusal(() => logsOf(text))).toMatch(/no known unit for 1 "f", 3 "acc", 4 "vel"/)
  const log = await logOf(text, stated('f=f:speed:Hz', '3=X:vibration:g', 'vel=X:vibration:mm/s'))
  expect([...log.driveHz, ...columnsOf(log)]).toEqual([
    32.8,
    ['X', 'g', false, 0.232],
    ['X', 'mm/s', false, 3.305],
  ])
  const twice = stated('3=X:vibration:in/s', '4=X:vibration:mm/s')
  expect(await refusal(() => logsOf(text, twice))).toMatch(/named "X"/)
})

test('rows may name their asset, sensor and unit', async () => {
  const { logs } = await logsOf(
    [
      'time,asset,sensor,value,unit',
      '2024-03-12 10:00,Fan,de,2,mm/s',
      '2024-03-12 10:00,Fan,de,0.5,g',
      '2024-03-12 10:00,Fan,tacho,990,rpm',
      '2024-03-12 10:00,Pump,de,60,°C',
      '2024-03-13 10:00,fan,DE,3,mm/sec',
    ].join('\n'),
  )
  expect(logs.map((log) => [log.asset, ...columnsOf(log)])).toEqual([
    ['Fan', ['de', 'mm/s', false, 2, 3], ['de', 'g', false, 0.5, NaN]],
    ['Pump', ['de', '°C', false, 60]],
  ])
  expect([...logs[0].rpm]).toEqual([990, NaN])
})

test('a round typed into a table gives each point its own values', async () => {
  const text = 'Date,Point,V (mm/s),Temp (°C)\n2024-03-12,de,2,50\n2024-03-12,nde,3,40\n'
  expect((await logsOf(text)).logs.flatMap(columnsOf)).toEqual([
    ['de', 'mm/s', false, 2],
    ['de Temp', '°C', false, 50],
    ['nde', 'mm/s', false, 3],
    ['nde Temp', '°C', false, 40],
  ])
})

test('the order of day and month is proven by any row, or else asked for', async () => {
  const start = `Time,X (g)\n${Array.from({ length: 600 }, (_, row) => `02/03/2024 ${Math.floor(row / 60)}:${String(row % 60).padStart(2, '0')},1\n`).join('')}`
  expect((await logOf(`${start}13/03/2024 0:00,1\n`)).times[0]).toBe(at(2, 0))
  expect(await refusal(() => logsOf(start))).toMatch(/Line 2.*--date-order/)
  expect((await logOf(start, { dateOrder: 'day-first' })).times[0]).toBe(at(2, 0))
  const contradicted = () => logsOf(`${start}13/03/2024 0:00,1\n`, { dateOrder: 'month-first' })
  expect(await refusal(contradicted)).toMatch(/has the day first/)
})

test.each([
  ['Europe/Rome', false],
  ['Europe/Rome', true],
  ['UTC', false],
])('no row is lost on the night that the clocks go back: %s, reversed %s', async (zone, back) => {
  vi.stubEnv('TZ', zone)
  const rows = [1, 2, 2, 3].map((hour, row) => `2024-10-27 0${hour}:00,${row + 1}\n`)
  const log = await logOf(`Time,X (g)\n${(back ? rows.toReversed() : rows).join('')}`)
  expect([...log.columns[0].values]).toEqual([1, 2, 3, 4])
  expect(log.times[2] - log.times[1]).toBe(zone === 'UTC' ? 1 : 3_600_000)
})

const FIRST = 'Time,X (g),Y (g)\n2024-03-12 10:00,1,2\n2024-03-12 11:00,1,2\n'
test.each([
  [`${FIRST}2024-03-12 12:00,1\n`, /Line 4 has 2 cells/],
  [`${FIRST}2024-02-31 12:00,1,2\n`, /Line 4: .* is not a date/],
  ['Time,X (g)\n2024-03-12 10:00,about 1\n2024-03-12 11:00,1\n', /Line 2 has "about 1"/],
])('in %j the bad row is named, and the rest is read', async (text, message) => {
  const { logs, badRows } = await logsOf(text)
  expect(badRows.map(({ error }) => error.reason)).toEqual([expect.stringMatching(message)])
  expect(logs[0].times).toHaveLength(text.split('\n').length - 3)
})

test('a bad cell costs only its own value, and a lower bound is a value', async () => {
  const rows = '2024-03-12 12:00,1..5,3\n2024-03-12 13:00,> 50,<0.1\n'
  const { logs, badRows, notes } = await logsOf(FIRST + rows)
  expect(columnsOf(logs[0]).map((column) => column.slice(-2))).toEqual([
    [NaN, 50],
    [3, NaN],
  ])
  expect(badRows).toMatchObject([{ line: 4 }])
  expect(notes.join()).toMatch(/stored as its end.*only a bound/)
})

test('a line break within a cell keeps the table, and the numbers of its lines', async () => {
  const rows = '2024-03-12 10:00,1,"hot,\nloud"\n2024-03-12 11:00,2,\n2024-02-31 11:00,2,\n'
  const { logs, badRows } = await logsOf(`Time,"Motor\r\n(mm/s)",Remark\n${rows}`)
  expect(columnsOf(logs[0])).toEqual([['Motor', 'mm/s', false, 1, 2]])
  expect(badRows).toMatchObject([{ line: 6 }])
})

test('a speed may have its thousands marked, as a spreadsheet formats it', async () => {
  const log = await logOf('Time,X (g),N (rpm)\n2024-03-12 10:00,1.5,"1,480"\n')
  expect([...log.rpm]).toEqual([1480])
})

test.each([
  [
    'Time,X (g)\n2024-03-12 10:00,1?\n2024-03-12 11:00,2?\n2024-03-12 12:00,1\n',
    /Line 2 has "1\?"/,
  ],
  ['Time,X (g)\n2024-03-12 10:00:00,-1\n2024-03-12 10:00:01,-2\n', /below zero/],
  ['Time,Speed (rpm)\n2024-03-12 10:00,1480\n', /no value to judge/],
  ['Date,X (g)\n45363.25,1\n45363.5,2\n', /count of days/],
  ['Date,Asset,Sensor,X (g)\n45363,P 1,DE,1\n45363,P 1,NDE,1\n45393,P 1,DE,2\n', /count of days/],
  ['Date,Time,X (g)\n45363,0.25,1\n45363,0.5,2\n45363,0.75,2\n', /count of days/],
  ['Reading date;X (g)\n45363,25;1\n45364,25;2\n', /count of days/],
  ['Timestamp,X (g)\n45363.25,1\n45364.25,2\n', /count of days/],
  [
    `Date,Where,X (g)\n${['12,a', '12,b', '12,c', '13,a', '13,b'].map((row) => `2024-03-${row},1\n`).join('')}`,
    /no column tells them apart/,
  ],
])('%j is refused', async (text, message) => {
  expect(await refusal(() => logsOf(text))).toMatch(message)
})
