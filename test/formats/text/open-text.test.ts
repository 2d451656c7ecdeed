import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { describeChannels } from '../../../src-main/formats/reading.ts'
import { asFloats, expectReadOrRefused, read, refusal, saved, valuesOf } from '../checks.ts'

const HEADER = 'Time (s),X (g),Y (m/s²)\n'
const BODY = '0.000,0.5,1234.5\n0.001,-0.25,2.5\n0.002,0.125,3\n0.003,1.5,-4.25\n'
const CLEAN = HEADER + BODY
const VALUES = [
  [0.5, -0.25, 0.125, 1.5],
  [1234.5, 2.5, 3, -4.25],
]

const continental = (text, separator) => text.replaceAll(',', separator).replaceAll('.', ',')
const quoted = (text, separator) => text.replace(/[^;\n]+/g, '"$&"').replaceAll(';', separator)
const utf16 = Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')
const withTimes = (name, toCell) =>
  CLEAN.replace('Time (s)', name).replace(/^0\.00(\d)/gm, (_, row) => toCell(Number(row)))

describe('a file gives the same result as a clean one with', () => {
  test.each(
    Object.entries({
      semicolons: CLEAN.replaceAll(',', ';'),
      tabs: CLEAN.replaceAll(',', '\t'),
      spaces: CLEAN.replaceAll(',', ' '),
      'aligned columns': CLEAN.replaceAll(',', '    ').replace(/^/gm, '  '),
      'spaces after commas': CLEAN.replaceAll(',', ', '),
      'decimal commas and semicolons': continental(CLEAN, ';'),
      'decimal commas and tabs': continental(CLEAN, '\t'),
      'decimal commas and spaces': continental(CLEAN, ' '),
      'decimal commas in quotes': quoted(continental(CLEAN, ';'), ','),
      'thousands points': continental(CLEAN, ';').replace('1234', '1.234'),
      'thousands commas in quotes': CLEAN.replace('1234.5', '"1,234.5"'),
      'typographic minus signs': CLEAN.replaceAll('-', '−'),
      exponents: CLEAN.replace('1234.5', '1.2345E+003').replace('0.125', '125e-3'),
      'Windows line ends': CLEAN.replaceAll('\n', '\r\n'),
      'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
      'no last line end': CLEAN.trim(),
      'a byte-order mark': `\ufeff${CLEAN}`,
      'units saved by Windows in its own code page': Buffer.from(
        withTimes('t (µs)', (row) => row * 1000),
        'latin1',
      ),
      'UTF-16': utf16,
      'big-endian UTF-16': Buffer.from(utf16).swap16(),
      'empty rows': CLEAN.replaceAll('\n', '\n\n,,\n  \n'),
      'trailing separators': CLEAN.replaceAll('\n', ',,\n'),
      titles: `sep=,\nPump 3, drive end\nChannels,2\nGain: 1.5\n\n${CLEAN}`,
      'a row of groups': `,Motor,Motor\n${CLEAN}`,
      'a row of units': `Time,X,Y\ns,g,m/s^2\n${BODY}`,
      'units in both rows': `${HEADER}[s],[G],[m/s2]\n${BODY}`,
      'units in words': `Time in s,X [g],Y / m/s2\n${BODY}`,
      'a commented header': `# ${CLEAN}`,
      'an underlined header': `${HEADER}-----,-----,-----\n${BODY}`,
      'a column of notes': `${HEADER.trim()},Note\n${BODY.replace('2.5', '2.5,"a, b"')}`,
      milliseconds: withTimes('time_ms', (row) => row),
      microseconds: withTimes('t (µs)', (row) => row * 1000),
      'dates with month names': withTimes('Time', (row) => `14 Mar 2024 10:00:00.00${row}`),
      'clock times under any heading': withTimes('Uhrzeit', (row) => `10:00:00.00${row}`),
      'every field in quotes': quoted(CLEAN.replaceAll(',', ';'), ','),
      'minutes and seconds': withTimes('Time', (row) => `1:05.00${row}`),
      'a clock that passes midnight': withTimes('Time', (row) =>
        row < 2 ? `23:59:59.99${8 + row}` : `00:00:00.00${row - 2}`,
      ),
    }),
  )('%s', async (_, content) => {
    const recording = await read(content)
    expect(valuesOf(recording)).toEqual(VALUES)
    expect(recording.channels).toMatchObject([
      { name: 'X', source: 2, unit: 'g', rateHz: 1000 },
      { name: 'Y', source: 3, unit: 'm/s²', rateHz: 1000 },
    ])
  })
})

describe('the cause and the line are named for', () => {
  test.each([
    ['an empty cell', CLEAN.replace('-0.25', ''), /Line 3 has an empty cell in column 2 \(X\)/],
    ['NaN', CLEAN.replace('0.125', 'NaN'), /Line 4 has "NaN"/],
    ['an overload marker', CLEAN.replace('0.125', '9.9e37'), /Line 4 has "9.9e37"/],
    ['a bad first row', BODY.replace('0.5,', 'n/a,'), /Line 1 has "n\/a"/],
    ['a first row of NaN', `NaN,NaN,NaN\n${BODY}`, /Line 1 has "NaN"/],
    ['words in the first row', CLEAN.replace('0.000', 'start'), /Line 2, below the header/],
    ['a bad first cell of a lone column', 'X (g)\nabout 0.5\n0.2\n0.3\n', /Line 2 has "about/],
    ['a spreadsheet error in a lone column', 'X (g)\n#DIV/0!\n0.2\n0.3\n', /Line 2 has "#DIV/],
    ['a quoted empty cell in a lone column', 'X (g)\n0.5\n""\n0.3\n', /Line 3 has an empty/],
    ['a blank line in a lone column', 'X (g)\n0.5\n0.1\n\n0.3\n', /Line 4 is blank/],
    ['a missing cell', BODY.replaceAll(',', ' ').replace('-0.25', ''), /Line 2.*fewer than the 3/],
    ['an unquoted thousands comma', CLEAN.replace('1234', '1,234'), /Line 2.*more than the 3/],
    ['unquoted decimal commas', CLEAN.replaceAll('.', ','), /line 1 names 3 columns/],
    ['a cut-off last row', `${CLEAN}0.004,1.`, /Line 6.*cut off/],
    ['a row of totals', `${CLEAN}Total,1.875,1235.75\n`, /Line 6 has "Total"/],
    ['units in the cells', withTimes('Time', (row) => `${row} ms`), /Line 2 has "0 ms"/],
    ['a comma of either meaning', 'X\tY\n9,812\t9,806\n9,801\t9,799\n', /Line 2.*thousands/],
    ['one number or two', '70,1\n70,2\n70,0\n', /Line 1.*one number or two/],
    ['a time for each channel', 't,X,t,Y\n0,5,0,6\n0.1,5,0.2,6\n', /Columns 1 and 3/],
    ['a gap in a short file', `${HEADER}0,1,2\n0.001,1,2\n0.004,1,2`, /gap at line 4/],
    ['a header alone', HEADER, /no rows of numbers/],
    ['a spectrum', 'Frequency (Hz),X (g)\n0,0.5\n1,0.25\n', /spectrum/],
    ['a manifest', 'file,rate,rpm\na.csv,25600,1800\n', /manifest/],
    ['one endless line', '0.5,'.repeat(400_000), /characters in a line/],
  ])('%s', async (_, content, message) => {
    expect(await refusal(() => read(content))).toMatch(message)
  })
})

test('columns without a header are numbered, and none is taken for the time', async () => {
  const { channels, time } = await read(BODY)
  expect(channels.map(({ name }) => name)).toEqual(['column 1', 'column 2', 'column 3'])
  expect([channels[0].rateHz, channels[0].unit, time]).toEqual([null, null, null])
})

test('one column of decimal commas is told from two of whole numbers', async () => {
  expect(valuesOf(await read('0,5\n-0,25\n3\n'))).toEqual([[0.5, -0.25, 3]])
  expect(valuesOf(await read('T (°C)\n70,5\n71,5\n'))).toEqual([[70.5, 71.5]])
  expect(valuesOf(await read('1,512\n2,498\n'))[1]).toEqual([512, 498])
  expect(valuesOf(await read('X (g),Y (g)\n1,5\n2,4\n'))[1]).toEqual([5, 4])
})

test('blank lines around a lone column, or after every row of it, are no missing samples', async () => {
  for (const content of ['X (g)\n\n1\n2\n3\n\n\n', '1\r\r\n2\r\r\n3\r\r\n']) {
    expect(valuesOf(await read(content))).toEqual([[1, 2, 3]])
  }
})

test('between spaces, one name may stand over a date and its clock time', async () => {
  const rows = BODY.replaceAll(',', ' ').replace(/^0\./gm, '2024-03-14 10:30:00.')
  const { channels, time } = await read(`Timestamp X(g) Y(g)\n${rows}`)
  expect(channels[0]).toMatchObject({ name: 'X', unit: 'g', rateHz: 1000 })
  expect(time).toBe(new Date(2024, 2, 14, 10, 30).getTime())
})

test("pandas' numbered header is no sample", async () => {
  expect(valuesOf(await read(`0,1,2\n${BODY}`)).slice(1)).toEqual(VALUES)
  expect(valuesOf(await read(',0\n0,0.5\n1,0.25\n'))[1]).toEqual([0.5, 0.25])
})

test('columns that share a name stay apart', async () => {
  const { channels } = await read('X (g),X (mm/s)\n0.5,1\n0.25,2\n')
  expect(channels.map(({ name }) => name)).toEqual(['X column 1', 'X column 2'])
})

test('a column that is not asked for cannot fail the file', async () => {
  const path = saved(CLEAN.replace('1234.5', '#N/A').replace('2.5', '').replace(',3', ',"a, b"'))
  const channels = [{ source: 'X', name: 'x', kind: 'vibration', unit: 'g' }]
  expect(valuesOf(await describeChannels(path, { channels }))).toEqual([VALUES[0]])
})

describe('lines above the table', () => {
  test.each([
    ['Sample rate: 25600', 25600],
    ['# fs = 25.6 kHz', 25600],
    ['Sampling frequency (kHz),25.6', 25600],
    ['Sample Rate,25600,Hz', 25600],
    ['Sample rate: 25,600 S/s', 25600],
    ['Site: North, Sample rate: 25600 Hz, RPM: 1750', 25600],
    ['Sample rate 25600 Hz', 25600],
    ['Sample rate,500,500', 500],
    ['Sample rate,500,250', null],
    ['Sample rate: 5 s', null],
    ['Shaft rate: 25 Hz', null],
  ])('%s gives the rate %s', async (line, rateHz) => {
    expect((await read(`${line}\nX,Y\n0.5,1\n0.25,2\n`)).channels[0].rateHz).toBe(rateHz)
    expect(valuesOf(await read(`${line}\n0.5,1\n0.25,2\n`))[1]).toEqual([1, 2])
  })

  test('give the speed, the unit and the time', async () => {
    const recording = await read(
      'RPM: 1750\nUnit: g\nDate: 2024-03-14\nTime: 10:30 UTC\n0.5\n0.25\n',
    )
    expect(recording).toMatchObject({ rpm: 1750, time: Date.UTC(2024, 2, 14, 10, 30) })
    expect(recording.channels[0].unit).toBe('g')
  })

  test('give no time that is in doubt, and no speed in another unit', async () => {
    const recording = await read('Start time: 01/02/2024 10:30\nSpeed: 25 Hz\n0.5\n0.25\n')
    expect([recording.time, recording.rpm]).toEqual([null, null])
  })
})

test('a DAQami export takes its rate from the Scan Rate line, not its rounded clock', async () => {
  const rows = Array.from({ length: 300 }, (_, row) => {
    return `${row};1/31/2024 1:05:0${(row / 25600).toFixed(3)} PM;${row / 4}\n`
  })
  const lines = `Version: 2\nScan Rate: 25600\nSample;Date/Time;AI0 (V)\n${rows.join('')}`
  const { channels, time } = await read(quoted(lines, ','))
  expect(channels).toMatchObject([{ name: 'AI0', source: 3, unit: 'V', rateHz: 25600 }])
  expect(time).toBe(new Date(2024, 0, 31, 13, 5).getTime())
})

test('a file of several blocks keeps its values and line numbers', async () => {
  const rows = Array.from({ length: 250_000 }, (_, row) => `${row},${row % 1000}.5\r\n`).join('')
  const [{ samples, rateHz }] = (await read(`t (ms),X (g)\r\n${rows}`)).channels
  expect([samples.length, rateHz]).toEqual([250_000, 1000])
  expect(samples.every((value, row) => value === (row % 1000) + 0.5)).toBe(true)
  expect(await refusal(() => read(`t (ms),X (g)\r\n${rows}\r\n260000,1.5`))).toMatch(/line 250003/)
})

test('any table gives back what was written', async () => {
  const sample = fc.oneof(
    fc.integer({ min: -5000, max: 5000 }),
    fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((value) => value + 0),
  )
  const rows = fc
    .integer({ min: 1, max: 6 })
    .chain((width) => fc.array(fc.array(sample, { minLength: width, maxLength: width })))
    .filter((table) => table.length > 0)
  const style = fc.record({
    marks: fc.constantFrom(',.', ';.', ';,', '\t.', '\t,', ' .', ' ,'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    quote: fc.constantFrom('', '"'),
    hasHeader: fc.boolean(),
  })
  const check = async (table, { marks: [separator, mark], lineEnd, quote, hasHeader }) => {
    // The first row shows which decimal mark is meant.
    const all = [table[0].map(() => -0.25), ...table]
    const cells = all.map((row) => row.map((value) => String(value).replace('.', mark)))
    const header = hasHeader ? [all[0].map((_, column) => `ch${column} (g)`)] : []
    const lines = [...header, ...cells].map(
      (row) => quote + row.join(quote + separator + quote) + quote,
    )
    const columns = all[0].map((_, column) => all.map((row) => row[column]))
    expect(valuesOf(await read(lines.join(lineEnd)))).toEqual(asFloats(columns))
  }
  await fc.assert(fc.asyncProperty(rows, style, check), { numRuns: 500 })
})

test("a spreadsheet's count of days is not taken for seconds", async () => {
  const path = saved(withTimes('Time', (row) => (45_365.5 + row / 1440).toFixed(9)))
  const rateOf = async (reading) => (await describeChannels(path, reading)).channels[0].rateHz
  expect([await rateOf({}), await rateOf({ rateHz: 1 / 60 })]).toEqual([null, 1 / 60])
})

test('a spoilt cell is named by its line, wherever it stands and however it is quoted', async () => {
  const junk = fc.constantFrom('', 'n/a', '1.2.3x', '1e', '--1', '0x1f', '5 g', '1e999', '\0')
  const places = [fc.nat(29), fc.nat(2), fc.constantFrom(',', ';', '\t'), fc.constantFrom('', '"')]
  const check = async (cell, row, column, separator, quote) => {
    const rows = Array.from({ length: 30 }, (_, at) => [(at / 1000).toFixed(3), at / 8, -at / 4])
    rows[row][column] = cell
    const lines = [['Time (s)', 'X (g)', 'Y (g)'], ...rows].map(
      (cells) => quote + cells.join(quote + separator + quote) + quote,
    )
    const expected = cell === '\0' ? `Line ${row + 2}\\b|no format` : `Line ${row + 2}\\b`
    expect(await refusal(() => read(lines.join('\n')))).toMatch(new RegExp(expected))
  }
  await fc.assert(fc.asyncProperty(junk, ...places, check), { numRuns: 400 })
})

test('a damaged file is read or refused', async () => {
  await expectReadOrRefused(`Sample rate: 1000 Hz\nStart: 2024-03-14 10:30\n${CLEAN}`)
  await expectReadOrRefused(
    quoted(
      continental(
        withTimes('Time', (row) => `1:05.00${row}`),
        ';',
      ),
      ';',
    ),
  )
  await expectReadOrRefused(BODY.replaceAll(',', ' '))
})

test.each(['Scan Rate,5120', 'Sample rate (kHz);5,12', 'Sample interval: 0.195 ms'])(
  '%s gives a lone column its rate',
  async (line) => {
    expect((await read(`${line}\nX (g)\n0.5\n1.5\n`)).channels[0].rateHz).toBe(5120)
  },
)

test.each([
  ['59:59.8', '59:59.9', '00:00.0', '00:00.1'],
  ['02:59:59.8', '02:59:59.9', '02:00:00.0', '02:00:00.1'],
])('a clock runs on from %s and %s to %s', async (...times) => {
  const { channels } = await read(`Time,X (g)\n${times.map((time) => `${time},1.5\n`).join('')}`)
  expect(channels[0].rateHz).toBe(10)
})

test.each([0.4375, 739_000.5])('days from %f on are not taken for seconds', async (start) => {
  const body = [0, 1, 2, 3].map((row) => `${start + row / 100 / 86_400},1.5\n`).join('')
  expect((await read(`Time,X (g)\n${body}`)).channels[0].rateHz).toBeNull()
})
