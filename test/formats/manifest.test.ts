import { dirname, join } from 'node:path'
import fc from 'fast-check'
import Papa from 'papaparse'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { readManifest } from '../../src-main/formats/manifest.ts'
import { attempt, mutationsOf, refusal, saved } from './checks.ts'

beforeAll(() => void vi.stubEnv('TZ', 'Europe/Berlin'))
afterAll(() => void vi.unstubAllEnvs())

const HEADER = 'file,time,rate,rpm,load,level,condition,group,notes\n'
const BODY = 'day/a.csv,2024-03-14T10:00Z,25600,1797.5,-2,2,outer-race,b1,x\nb.csv,,,,,,,,\n'
const CLEAN = HEADER + BODY

const manifest = (content) => readManifest(saved(content))
const timed = (times) => manifest(`file,time\n${times.map((time) => `a,${time}\n`).join('')}`)
const inUtc = ({ rows }) => rows.map(({ time }) => new Date(time).toISOString().slice(5, 16))

test.each(
  Object.entries({
    commas: CLEAN,
    'semicolons and decimal commas': CLEAN.replaceAll(',', ';').replace('.5', ',5'),
    'thousands points': CLEAN.replaceAll(',', ';').replace('.5', ',5').replace('25600', '25.600'),
    tabs: CLEAN.replaceAll(',', '\t'),
    spaces: CLEAN.replaceAll(',', ' '),
    'UTF-16': Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'titles and empty rows': `List of file names\nFile,list.csv\n\n${CLEAN},,,\n`,
    'units in the cells': CLEAN.replace('25600', '25.6 kHz').replace('1797.5', '1797.5 RPM'),
    'NA for what is not known': CLEAN.replace('b.csv,,,,,,,,', 'b.csv,NA,n/a,-,NA,NA,NA,NA,'),
    capitals: HEADER.toUpperCase() + BODY.replace(',2,', ',MODERATE,'),
    'units in the header': CLEAN.replace('rate', 'Rate (kHz)').replace('25600', '25.6'),
    'a row of units': `${HEADER},UTC,kHz\n${BODY.replace('25600', '25.6').replace('Z', '')}`,
    backslashes: CLEAN.replace('/', '\\'),
  }),
)('a manifest with %s gives its rows', async (_, content) => {
  const path = saved(content)
  const absent = { time: null, rateHz: null, rpm: null, load: null, level: null }
  expect(await readManifest(path)).toMatchObject({
    rejected: [],
    rows: [
      {
        path: join(dirname(path), 'day/a.csv'),
        time: Date.UTC(2024, 2, 14, 10),
        ...{ rateHz: 25600, rpm: 1797.5, load: -2, level: 2, condition: 'outer-race', group: 'b1' },
      },
      { file: 'b.csv', ...absent, condition: null, group: null },
    ],
  })
})

test('a lone file column keeps the commas and spaces in its names', async () => {
  expect((await manifest('File\npump 3, left.csv\n')).rows[0].file).toBe('pump 3, left.csv')
})

test.each([
  ['level', '4', /not a level/],
  ['rate', '0', /rate "0" is too low/],
  ['rate', '"25,600"', /could mean 25600 or 25.6/],
  ['rpm', 'fast', /not a number/],
  ['rpm', '1797,5', /more cells than the header/],
  ['time', 'Monday', /not a date/],
  ['time', '2024-03-31 02:30', /never happened/],
  ['rate', '25.600', /could mean 25600 or 25.6/],
  ['rpm', '1.480', /could mean 1480 or 1.48/],
])('the %s %s rejects its row alone', async (column, cell, message) => {
  const content = `notes,file,${column}\n"two\nlines",a,\n\n,b,${cell}\n,c,\n`
  const { rows, rejected } = await manifest(Buffer.from(content, 'latin1'))
  expect(rows.map(({ file }) => file)).toEqual(['a', 'c'])
  expect(rejected).toEqual([{ file: 'b', reason: expect.stringMatching(message) }])
  expect(rejected[0].reason).toMatch(/^Line 5 /)
})

test.each([
  ['name,rate\na,1\n', /no column headed "file"/],
  [HEADER, /lists no files/],
  ['file,rate,Rate\na,1,2\n', /two "rate" columns/],
  ['file,rate\na,1\n"b,2\nc,3\n', /Line 3 has a stray quotation mark/],
])('%j is refused whole', async (content, message) => {
  expect(await refusal(() => manifest(content))).toMatch(message)
})

test('a manifest that Windows saved keeps its letters', async () => {
  const { rows } = await manifest(Buffer.from('file,condition\na,Außenring\n', 'latin1'))
  expect(rows[0].condition).toBe('Außenring')
})

test.each([
  ['file;rate;load\na;25.600;0,5\n', { rateHz: 25_600 }],
  ['file,rate\na,12.500\nb,0.125\n', { rateHz: 12.5 }],
  ['file,rate (kHz),rpm,load\na,25.600,600.000,1.500\n', { rateHz: 25_600, rpm: 600, load: 1.5 }],
  ['file,rate,load\na,25.600,0.5\nb,100,\n', { file: 'b' }],
  ['file,Datum\na,2024-03-14\n', { time: Date.UTC(2024, 2, 13, 23) }],
  ['file,Recorded at\na,2024-03-14 10:00Z\n', { time: Date.UTC(2024, 2, 14, 10) }],
])('the first row that %j gives is %j', async (content, row) => {
  expect((await manifest(content)).rows[0]).toMatchObject(row)
})

test('the whole column decides between day and month', async () => {
  const dates = (...days) => timed(days.map((day) => `${day}/2024 12:00Z`))
  expect(inUtc(await dates('01/02', '13/02'))).toEqual(['02-01T12:00', '02-13T12:00'])
  expect(inUtc(await dates('01/02', '01/13'))).toEqual(['01-02T12:00', '01-13T12:00'])
  expect(await refusal(() => dates('01/01', '01/02'))).toMatch(/Line 3.*which is the day/)
  expect(await refusal(() => dates('13/01', '01/13'))).toMatch(/which is the day/)
})

describe('on the night when the clocks go back', () => {
  const night = (...clocks) => timed(clocks.map((clock) => `2024-10-27 ${clock}`))
  const clocksOf = (result) => inUtc(result).map((time) => time.slice(6))

  test('rows in order get distinct, ordered times', async () => {
    const halfHourly = await night('01:30', '02:00', '02:30', '02:00', '02:30', '03:00')
    expect(clocksOf(halfHourly)).toEqual(['23:30', '00:00', '00:30', '01:00', '01:30', '02:00'])
    const hourly = await night('01:30', '02:30', '02:30', '03:30')
    expect(clocksOf(hourly)).toEqual(['23:30', '00:30', '01:30', '02:30'])
  })

  test('a lone row keeps its place', async () => {
    expect(clocksOf(await night('01:30', '02:30', '03:30'))).toEqual(['23:30', '00:30', '02:30'])
  })

  test.each([
    [['01:30', '01:30', '02:30', '02:30', '03:30'], 2],
    [['01:30', '02:00', '02:00', '02:30', '02:30', '03:00'], 4],
    [['03:00', '02:30', '02:00', '01:30'], 2],
  ])('rows whose order proves nothing are rejected: %j', async (clocks, count) => {
    const reasons = (await night(...clocks)).rejected.map(({ reason }) => reason)
    expect(reasons).toEqual(Array(count).fill(expect.stringMatching(/happened twice/)))
  })
})

test('any rows read back as they were written', async () => {
  const row = fc.record({
    file: fc.stringMatching(/^[a-z][a-z0-9 ,;"é]{0,8}\.csv$/),
    rpm: fc.nat(60_000),
    level: fc.nat(3),
  })
  const rows = fc.array(row, { minLength: 1 })
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(',', ';', '\t', '|'), async (written, delimiter) => {
      const text = Papa.unparse(
        written.map((one) => ({ ...one })),
        { delimiter },
      )
      expect(await manifest(text)).toMatchObject({ rows: written, rejected: [] })
    }),
  )
})

test('a damaged manifest is read or refused', async () => {
  const check = async (bytes) => {
    const { rows = [] } = await attempt(() => manifest(bytes))
    const numbers = rows.flatMap(({ time, rateHz, rpm, load }) => [time, rateHz, rpm, load])
    expect(numbers.every((value) => value === null || Number.isFinite(value))).toBe(true)
  }
  await fc.assert(fc.asyncProperty(mutationsOf(CLEAN), check), { numRuns: 400 })
})

test('a stated order settles day and month, unless a date contradicts it', async () => {
  const ordered = (dates, order) =>
    readManifest(
      saved(`file,date,time\n${dates.map((date) => `a,${date},10:30Z\n`).join('')}`),
      order,
    )
  expect(await refusal(() => ordered(['03/04/2024']))).toMatch(/^Line 2: .*--date-order/)
  expect(inUtc(await ordered(['03/04/2024'], 'day-first'))).toEqual(['04-03T10:30'])
  expect(inUtc(await ordered(['03/04/2024'], 'month-first'))).toEqual(['03-04T10:30'])
  expect(await refusal(() => ordered(['03/04/2024', '13/04/2024'], 'month-first'))).toMatch(
    /^Line 3: .*has the day first/,
  )
})

test.each(['rpm (Hz)\na,29.5', 'rpm\na,29.5 Hz', 'rate (MHz)\na,1', 'rate\na,25k'])(
  'a number in another unit is not taken as it stands: %j',
  async (column) => {
    const { rejected } = await manifest(`file,${column}\n`)
    expect(rejected[0].reason).toMatch(/^Line 2 .* cannot be in/)
  },
)
