import fc from 'fast-check'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { transposed } from '../support/write-files.ts'
import { attempt, mutationsOf, read, refusal, someChannels, valuesOf } from './checks.ts'

/** `sheets` maps each name to its rows. */
function workbook(sheets) {
  const listed = Object.entries(sheets).map(([sheet, data]) => ({
    sheet,
    data,
    dateFormat: 'yyyy-mm-dd hh:mm:ss',
  }))
  return writeWorkbook(listed).toBuffer()
}

const SIGNAL = [0.5, -0.25, 3.125, 4, 1, 2, 3, 4, 5]
const table = (step) => [['Time (s)', 'X (g)'], ...SIGNAL.map((value, at) => [at * step, value])]
const summary = ({ channels }) =>
  channels.map(({ name, unit, rateHz }) => `${name} ${unit} ${rateHz}`)

test('a sheet gives back what was written', async () => {
  const check = async (counts) => {
    const written = counts.map((values) => values.map((count) => count / 8))
    const rows = [
      ['Pump 7'],
      ['Sample rate', 2000],
      [],
      written.map((_, at) => `c${at} [Pa]`),
      ...transposed(written),
    ]
    const recording = await read(await workbook({ data: rows }))
    expect(valuesOf(recording)).toEqual(written)
    expect(summary(recording)[0]).toBe('c0 Pa 2000')
  }
  await fc.assert(fc.asyncProperty(someChannels, check), { numRuns: 25 })
})

test('dates are local time, and give the rate', async () => {
  const rows = SIGNAL.map((value, at) => [
    new Date(Date.UTC(2024, 2, 14, 10, 30, 0, 500 * at)),
    value,
  ])
  const recording = await read(await workbook({ log: [['Time', 'T (°C)'], ...rows] }))
  expect([recording.time, ...summary(recording)]).toEqual([
    new Date(2024, 2, 14, 10, 30).getTime(),
    'T °C 2',
  ])
})

test('notes and spectra are passed over, and several waveforms are all read', async () => {
  const others = {
    notes: [['Pump'], ['Load', 75]],
    fft: [['Frequency (Hz)', 'X (g)'], ...table(1).slice(1)],
  }
  expect(summary(await read(await workbook({ ...others, a: table(0.001) })))).toEqual(['X g 1000'])
  const both = await read(await workbook({ a: table(0.001), ...others, b: table(0.01) }))
  expect(summary(both)).toEqual(['a/X g 1000', 'b/X g 100'])
  expect(valuesOf(both)).toEqual([SIGNAL, SIGNAL])
})

test.each([
  [
    { a: table(0.001), b: table(0.001).with(7, [0.006, null]) },
    /Sheet "b": Line 8 has an empty cell/,
  ],
  [{ a: table(0.001), b: table(0.001).with(9, [0.5, 1]) }, /gap at line 10/],
  [{ notes: [['Pump']] }, /no waveform.*"notes"/],
])('a fault is named with its place (%#)', async (sheets, message) => {
  expect(await refusal(async () => read(await workbook(sheets)))).toMatch(message)
})

test('a workbook that would expand past the limit is refused', async () => {
  const parts = unzipSync(await workbook({ a: table(0.001) }))
  const name = 'xl/worksheets/sheet1.xml'
  const far = strFromU8(parts[name]).replace('r="B10"', 'r="XFD1048576"')
  expect(await refusal(() => read(zipSync({ ...parts, [name]: strToU8(far) })))).toMatch(
    /cells, which is the limit/,
  )
  for (const [claimed, message] of [
    [3e9, /limit/],
    [10, /does not expand to what it claims/],
  ]) {
    const bytes = Buffer.from(zipSync(parts))
    bytes.writeUInt32LE(claimed, bytes.lastIndexOf(name) - 22)
    expect(await refusal(() => read(bytes))).toMatch(message)
  }
})

test('a sheet that is only a chart is passed over', async () => {
  const parts = unzipSync(await workbook({ a: table(0.001), chart: [['x']] }))
  const name = 'xl/_rels/workbook.xml.rels'
  const links = strFromU8(parts[name]).replace(/(.*relationships\/)worksheet/s, '$1chartsheet')
  expect(summary(await read(zipSync({ ...parts, [name]: strToU8(links) })))).toEqual(['X g 1000'])
})

test('another archive is refused with advice', async () => {
  expect(await refusal(() => read(zipSync({ 'x.npy': new Uint8Array(4) })))).toMatch(
    /no xlsx.*Unpack/,
  )
})

test('a cut-off workbook is refused, and a damaged one never gives other values', async () => {
  const original = await workbook({ a: table(0.001) })
  expect(await refusal(() => read(original.subarray(0, -30)))).toMatch(/cut off/)
  const check = async (bytes) => {
    const outcome = await attempt(() => read(bytes))
    if (!(outcome instanceof Error)) expect(valuesOf(outcome)).toEqual([SIGNAL])
  }
  await fc.assert(fc.asyncProperty(mutationsOf(original), check), { numRuns: 200 })
})

/** A workbook whose only sheet has these rows of XML. */
async function withRows(xml) {
  const parts = unzipSync(await workbook({ a: table(0.001) }))
  const sheet = `<x:worksheet xmlns:x="x"><x:sheetData>${xml}</x:sheetData></x:worksheet>`
  return zipSync({ ...parts, 'xl/worksheets/sheet1.xml': strToU8(sheet) }, { level: 0 })
}

test('cells without addresses, formulas and text in several runs are read', async () => {
  const name = '<is><r><t>A &amp; </t></r><r><t>B (g)</t></r><rPh><t>sound</t></rPh></is>'
  const values = '<row><c><f>1+1</f><v>2</v></c></row><row><x:c><x:v>1E-1</x:v></x:c></row>'
  const recording = await read(await withRows(`<row><c t="inlineStr">${name}</c></row>${values}`))
  expect([summary(recording), valuesOf(recording)]).toEqual([
    ['A & B g null'],
    [[2, Math.fround(0.1)]],
  ])
})

test('a sheet with every row that Excel has is read', async () => {
  const { channels } = await read(await withRows('<row><c><v>0.5</v></c></row>'.repeat(2 ** 20)))
  expect(channels[0].samples.length).toBe(2 ** 20)
})
