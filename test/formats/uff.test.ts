import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { inspectFile } from '../../src-main/workflows/import/inspect.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { packer } from '../support/write-files.ts'
import { attempt, expectCutsRefused, expectedValues, expectReadOrRefused } from './checks.ts'
import { read, refusal, saved, someChannels, valuesOf } from './checks.ts'

const columns = (...fields) =>
  fields.map(([value, width]) => String(value).padStart(width)).join('')
const axis = (quantity, unit) =>
  `${columns([quantity, 10], [0, 5], [0, 5], [0, 5])} ${'NONE'.padEnd(21)}${unit}`

/** With `order`, 1 or 2, it is binary. Text numbers fill their columns, so negative ones touch. */
function record(values, options = {}) {
  const {
    order,
    double,
    isEven = true,
    count = values.length,
    step = '3.90625E-05',
    eol = '\n',
  } = options
  const { title = 'NONE', node = 1, functionType = 1, unit = 'g', rpm = 0 } = options
  const numbers = isEven ? values : values.flatMap((value, at) => [at / 1024, value])
  const cells = numbers.map((value) =>
    value
      .toExponential(7)
      .replace('e', double ? 'D' : 'E')
      .padStart(13),
  )
  const text = cells.map((cell, at) =>
    at % 6 === 5 || at === cells.length - 1 ? cell + eol : cell,
  )
  const data = order
    ? packer(order === 1)(double ? 'Float64' : 'Float32', numbers)
    : Buffer.from(text.join(''))
  const header = [
    '    -1',
    `    58${order ? `b${columns([order, 6], [2, 6], [11, 12], [data.length, 12])}` : ''}`,
    ...[title, 'NONE', '08-Oct-24 10:27:07', 'NONE', 'NONE'],
    columns([functionType, 5], [0, 10], [0, 5], [0, 10], ['NONE', 11], [node, 10], [-3, 4]),
    columns(
      [double ? 4 : 2, 10],
      [count, 10],
      [Number(isEven), 10],
      ['0.0', 13],
      [step, 13],
      [rpm, 13],
    ),
    ...[axis(17, 's'), axis(12, unit), axis(0, 'NONE'), axis(19, 'rpm'), ''],
  ]
  return Buffer.concat([Buffer.from(header.join(eol)), data, Buffer.from(`    -1${eol}`)])
}

const SIGNAL = [0.5, -0.25, 3, 4, -1, 2, 7]

test('text and binary records, evenly spaced or with times, give back what was written', async () => {
  const options = fc.record({
    order: fc.constantFrom(0, 1, 2),
    double: fc.boolean(),
    isEven: fc.boolean(),
    eol: fc.constantFrom('\n', '\r\n', '\r'),
  })
  const check = async (written, chosen) => {
    const recording = await read(Buffer.concat(written.map((values) => record(values, chosen))))
    expect(valuesOf(recording)).toEqual(written)
    expect(recording.channels.at(-1)).toMatchObject({
      unit: 'g',
      rateHz: chosen.isEven ? 25_600 : 1024,
    })
  }
  await fc.assert(fc.asyncProperty(someChannels, options, check))
})

test('names, time and speed come from the header, and the unit from dataset 164 if need be', async () => {
  const units = Buffer.from(`    -1\n   164\n         5mm\n  1.00000000000000000D+03\n    -1\n`)
  const records = [1, 2].map((node) =>
    record(SIGNAL, { title: 'pump', node, unit: 'NONE', rpm: 1500 }),
  )
  const { channels, time, rpm } = await read(Buffer.concat([units, ...records]))
  expect(channels.map(({ name, unit }) => `${name} ${unit}`)).toEqual([
    'pump 1-Z mm/s²',
    'pump 2-Z mm/s²',
  ])
  expect([time, rpm]).toEqual([new Date(2024, 9, 8, 10, 27, 7).getTime(), 1500])
})

test.each([
  ['1.52588E-05', 65_536],
  ['2.26757E-05', 44_100],
  ['3.00000E-03', 333.333333333],
  ['0.00000E+00', null],
])('a step written as %s is %s Hz', async (step, rateHz) => {
  expect((await read(record(SIGNAL, { step }))).channels[0].rateHz).toBe(rateHz)
})

test('a long text record is read across its pieces', async () => {
  const ramp = Array.from({ length: 20_000 }, (_, at) => 1 - at)
  expect(valuesOf(await read(record(ramp)))).toEqual([ramp])
})

test.each([
  [{ count: 2e9 }, /claims 2000000000 values but holds 7/],
  [{ count: 2e9, order: 1 }, /does not hold the 2000000000/],
  [{ count: 3 }, /more than the 3/],
  [{ functionType: 9 }, /no waveform.*a spectrum/],
])('a record with %j is refused', async (options, message) => {
  expect(await refusal(() => read(record(SIGNAL, options)))).toMatch(message)
})

test.each([0, 1])('a file that is cut off or damaged is refused (binary: %i)', async (order) => {
  const bytes = record(SIGNAL, { order })
  await expectCutsRefused(bytes.subarray(0, -1), 16)
  await expectReadOrRefused(Buffer.concat([bytes, record(SIGNAL, { order, isEven: false })]))
})

test.skipIf(noPublicData)(`the public samples read as expected${NEEDS_DATA}`, async () => {
  const samples = Object.entries(expectedValues()).filter(([name]) => name.startsWith('uff/'))
  expect(samples).toHaveLength(9)
  for (const [name, records] of samples) {
    const outcome = await attempt(() => describeChannels(publicData('formats', name), {}))
    if (records[0]?.func_type !== 1) expect(outcome.message).toMatch(/holds no waveform/)
    else if (records[0].num_pts > records[0].scalars.shape[0])
      expect(outcome.message).toMatch(/claims/)
    else {
      records.forEach(({ dx, scalars: { first, last, shape } }, index) => {
        const { samples, rateHz, unit } = outcome.channels[index]
        expect([samples.length, unit]).toEqual([shape[0], expect.any(String)])
        expect([...samples.slice(0, 6), samples.at(-1)]).toEqual([...first, last].map(Math.fround))
        expect(rateHz * dx).toBeCloseTo(1, 5)
      })
    }
  }
})

test('a record that claims more than it holds is refused, but inspect shows what it holds', async () => {
  const bytes = record(SIGNAL, { count: 5000 })
  const warning = await refusal(() => read(bytes))
  expect(warning).toMatch(/claims 5000 values but holds 7/)
  expect(await inspectFile({ progress() {} }, { path: saved(bytes), reading: {} })).toMatchObject({
    warning,
    channels: [{ samples: 7, min: -1, max: 7 }],
  })
})
