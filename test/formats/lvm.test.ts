import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { asFloats, expectReadOrRefused, read, refusal, someChannels, valuesOf } from './checks.ts'

/** The channels are written once for each of `starts`, in seconds. `steps` has one a channel. */
function lvmText(written, options = {}) {
  const {
    separator = '\t',
    mark = '.',
    xColumns = 'No',
    starts = [0],
    steps = [],
    dimension = 'Time',
  } = options
  const number = (value) => String(value ?? '').replace('.', mark)
  const stepOf = (index) => steps[index] ?? '0.001000'
  const row = (first, cellOf, between = '') => [
    first,
    ...written.flatMap((values, index) => [
      ...(xColumns === 'Multi' && index > 0 ? [between] : []),
      cellOf(values, index),
    ]),
  ]
  const segment = (start) => [
    [''],
    ['Channels', written.length],
    row('Samples', ({ length }) => length),
    row('Date', () => '2024/03/14'),
    row('Time', () => '10:30:00'),
    row('Y_Unit_Label', () => 'm/s^2'),
    row('X_Dimension', () => dimension),
    row('X0', () => number(start)),
    row('Delta_X', (_, index) => number(stepOf(index))),
    ['***End_of_Header***'],
    [...row('X_Value', (_, index) => index, 'X_Value'), 'Comment'],
    ...written[0].map((_, at) => {
      const x = xColumns === 'No' ? '' : number((start + at * stepOf(0)).toFixed(6))
      return [...row(x, (values) => number(values[at]), x), ...(at === 1 ? ['knock'] : [])]
    }),
  ]
  const header = [
    ['LabVIEW Measurement', ''],
    ['Separator', separator === ',' ? 'Comma' : 'Tab'],
    ['Decimal_Separator', mark],
    ['X_Columns', xColumns],
    ['***End_of_Header***'],
  ]
  return [...header, ...starts.flatMap(segment)]
    .map((cells) => `${cells.join(separator)}\r\n`)
    .join('')
}

const SIGNAL = [0.5, -0.25, 3, 4]

test('every spelling gives back what was written, across segments', async () => {
  const spelling = fc.constantFrom({}, { mark: ',' }, { separator: ',' })
  const options = fc.record({
    xColumns: fc.constantFrom('No', 'One', 'Multi'),
    starts: fc.constantFrom([0], [0, 0.006]),
  })
  const check = async (counts, spelled, chosen) => {
    const written = counts.map((values) => values.map((count) => count / 1000))
    const recording = await read(lvmText(written, { ...spelled, ...chosen }))
    const expected = written.map((values) => chosen.starts.flatMap(() => values))
    expect(valuesOf(recording)).toEqual(asFloats(expected))
    expect(recording.channels[0]).toMatchObject({
      name: '0',
      source: 1,
      unit: 'm/s²',
      rateHz: 1000,
    })
    expect(recording.time).toBe(new Date(2024, 2, 14, 10, 30).getTime())
  }
  await fc.assert(fc.asyncProperty(someChannels, spelling, options, check))
})

test('spaces at the ends of lines change nothing', async () => {
  const text = lvmText([SIGNAL, SIGNAL], { xColumns: 'Multi' })
  expect(await read(text.replaceAll('\r', ' \r'))).toEqual(await read(text))
})

test('channels keep their own rates and lengths', async () => {
  const recording = await read(
    lvmText([SIGNAL, [7, 8]], { xColumns: 'One', steps: ['0.001000', '0.002000'] }),
  )
  expect(valuesOf(recording)).toEqual([SIGNAL, [7, 8]])
  expect(recording.channels.map(({ rateHz }) => rateHz)).toEqual([1000, 500])
})

test('a step that was rounded gives the rate that instruments have', async () => {
  expect((await read(lvmText([SIGNAL], { steps: ['0.000195'] }))).channels[0].rateHz).toBe(5120)
})

test.each([
  [
    'a pause between segments',
    lvmText([SIGNAL], { starts: [0, 60] }),
    /line 31 does not start where/,
  ],
  ['a spectrum', lvmText([SIGNAL], { dimension: 'Frequency' }), /no waveform.*a spectrum/],
  ['an empty cell', lvmText([[1, 2, null, 4], SIGNAL]), /Line 19 has an empty cell in column 2/],
  ['an end within a row', lvmText([[1, 2, 3.125, 4]]).replace(/25\s+4\s+$/, ''), /cut off/],
  ['an end within the header', lvmText([SIGNAL]).slice(0, 150), /cut off/],
])('a file with %s is refused', async (_, text, message) => {
  expect(await refusal(() => read(text))).toMatch(message)
})

test('a damaged file is read or refused', async () => {
  await expectReadOrRefused(lvmText([SIGNAL, SIGNAL], { xColumns: 'Multi', starts: [0, 0.004] }))
})

test.skipIf(noPublicData).each([
  ['short', 25_600, [0.914018, 1.204792]],
  ['multi_time_column', 51_200, [-0.035229, 0.532608]],
  ['no_decimal_separator', 4000, [-0.008807, -0.028189, 0.021503]],
  ['long_single_header_multi_ch', 1024, [0.05253, 0.234571, 0.24444]],
  ['with_empty_fields', 1000, [-0.011923, 7.254639, -0.011923]],
])(`the public sample %s is read${NEEDS_DATA}`, async (name, rateHz, firsts) => {
  const { channels } = await describeChannels(publicData(`formats/lvm/${name}.lvm`), {})
  expect(channels.map((one) => [one.rateHz, one.samples[0]])).toEqual(
    firsts.map((value) => [rateHz, Math.fround(value)]),
  )
})
