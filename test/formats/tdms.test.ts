import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { packer } from '../support/write-files.ts'
import { tdmsSegment } from '../support/write-tdms.ts'
import {
  expectCutsRefused,
  expectReadOrRefused,
  read,
  refusal,
  someChannels,
  valuesOf,
} from './checks.ts'

const channel = (name, values, properties = {}, more = {}) => ({
  path: `/'run'/'${name}'`,
  values,
  properties,
  ...more,
})

function scale(number, type, settings) {
  const named = Object.entries(settings).map(([name, value]) => [
    `NI_Scale[${number}]_${type}_${name}`,
    value,
  ])
  return { [`NI_Scale[${number}]_Scale_Type`]: type, ...Object.fromEntries(named) }
}
const list = (name, values) =>
  Object.fromEntries([
    [`${name}_Size`, values.length],
    ...values.map((value, at) => [`${name}[${at}]`, value]),
  ])
const DOUBLED = scale(0, 'Linear', { Slope: 2, Y_Intercept: 1 })

test('every layout, byte order and kind of later segment gives back what was written', async () => {
  const options = fc.record({
    littleEndian: fc.boolean(),
    interleaved: fc.boolean(),
    chunks: fc.constantFrom(1, 2, 3),
  })
  const later = fc.array(fc.constantFrom('no metadata', 'same index', 'reversed'), { maxLength: 4 })
  const check = async (written, chosen, kinds) => {
    const types = ['Int16', 'Float64', 'Int32', 'Float32']
    let objects = written.map((values, at) => channel(`c${at}`, values, {}, { type: types[at] }))
    const segments = [tdmsSegment(objects, chosen)]
    for (const kind of kinds) {
      if (kind === 'reversed') objects = objects.toReversed()
      const metadata = {
        'no metadata': [],
        'same index': [{ ...objects.at(-1), sameIndex: true }],
      }[kind]
      segments.push(tdmsSegment(objects, { ...chosen, metadata }))
    }
    const expected = written.map((values) => segments.flatMap(() => values))
    expect(valuesOf(await read(Buffer.concat(segments)))).toEqual(expected)
  }
  await fc.assert(fc.asyncProperty(someChannels, options, later, check))
})

test('a last segment that was never closed gives its whole chunks', async () => {
  const closed = tdmsSegment([channel('a', [1, 2, 3, 4]), channel('b', [5, 6, 7, 8])], {
    chunks: 2,
  })
  const bytes = Buffer.concat([closed, Buffer.from(closed).fill(255, 12, 20)])
  expect(valuesOf(await read(bytes))[1]).toEqual([5, 6, 7, 8, 5, 6, 7, 8])
  expect(valuesOf(await read(bytes.subarray(0, -3)))).toEqual([
    [1, 2, 3, 4, 1, 2],
    [5, 6, 7, 8, 5, 6],
  ])
})

test('a channel may pause, change its length, or join later', async () => {
  const [a, b] = [channel('a', [1, 2]), channel('b', [3, 4, 5])]
  const segments = [
    tdmsSegment([a]),
    tdmsSegment([a, b], { metadata: [b] }),
    tdmsSegment([b], { metadata: [{ path: a.path }] }),
    tdmsSegment([channel('a', [9]), b], { metadata: [channel('a', [9])] }),
  ]
  expect(valuesOf(await read(Buffer.concat(segments)))).toEqual([
    [1, 2, 1, 2, 9],
    [3, 4, 5, 3, 4, 5, 3, 4, 5],
  ])
})

test('names, units, rates and the time come from the properties', async () => {
  const start = new Date('2024-03-14T10:30:00Z')
  const { channels, time } = await read(
    tdmsSegment([
      channel("it''s", [1, 2], {
        unit_string: 'g',
        wf_increment: Math.fround(1 / 25600),
        wf_start_time: start,
      }),
      channel('x', [1, 2], { wf_increment: 2, wf_xunit_string: 'ms' }),
      { path: "/'other'/'x'", values: [1, 2, 3] },
      { path: "/'other'/'Time (ms)'", values: [0, 4, 8] },
      channel('fft', [1, 2], { wf_increment: 1, wf_xunit_string: 'Hz' }),
    ]),
  )
  expect(time).toBe(start.getTime())
  expect(channels.map(({ name, unit, rateHz }) => [name, unit, rateHz])).toEqual([
    ["it's", 'g', 25600],
    ['run/x', null, 500],
    ['other/x', null, 250],
  ])
})

test('DAQmx counts are found in the buffer of their device, and scaled', async () => {
  const properties = {
    NI_Number_Of_Scales: 2,
    ...scale(1, 'Linear', { Slope: 0.5, Y_Intercept: 0, Input_Source: 0 }),
  }
  const at = (name, buffer, offset) =>
    channel(name, [0, 0], properties, { daqmx: { buffer, offset, widths: [4, 2] } })
  const raw = packer(true)('Int16', [2, 20, 4, 40, -200, -400, 6, 60, 8, 80, -600, -800])
  const bytes = tdmsSegment([at('a', 0, 0), at('b', 0, 2), at('c', 1, 0)], { raw })
  expect(valuesOf(await read(bytes))).toEqual([
    [1, 2, 3, 4],
    [10, 20, 30, 40],
    [-100, -200, -300, -400],
  ])
  await expectReadOrRefused(bytes)
})

const WIRING = { Resistance_Configuration: 4, Lead_Wire_Resistance: 1 }
const PT100 = { A: 3.9083e-3, B: -5.775e-7, C: -4.183e-12, R0_Nominal_Resistance: 100 }
const BRIDGE = {
  Configuration: 10271,
  Poisson_Ratio: 0.3,
  Gage_Resistance: 350,
  Lead_Wire_Resistance: 0,
  Initial_Bridge_Voltage: 0,
  Gage_Factor: 2,
  Bridge_Shunt_Calibration_Gain_Adjustment: 1,
  Voltage_Excitation: 1,
}
const THERMISTOR = { A: 1.129241e-3, B: 2.341077e-4, C: 8.775468e-8, Temperature_Offset: 273.15 }

test.each([
  ['linear', DOUBLED, [1, 2], [3, 5]],
  ['a quarter bridge', scale(0, 'Strain', BRIDGE), [0, 1 / 2.2 - 1 / 2], [0, 0.1]],
  ['already applied', { ...DOUBLED, NI_Scaling_Status: 'scaled' }, [1, 2], [1, 2]],
  [
    'chained',
    {
      ...DOUBLED,
      ...scale(1, 'Polynomial', { ...list('Coefficients', [1, 0, 2]), Input_Source: 0 }),
    },
    [1, 2],
    [19, 51],
  ],
  [
    'summed',
    {
      ...DOUBLED,
      ...scale(1, 'Add', { Left_Operand_Input_Source: 0, Right_Operand_Input_Source: 0xffffffff }),
    },
    [1, 2],
    [4, 7],
  ],
  [
    'table',
    scale(0, 'Table', {
      ...list('Pre_Scaled_Values', [1, 2, 3]),
      ...list('Scaled_Values', [2, 4, 8]),
    }),
    [0, 2.5, 9],
    [2, 6, 8],
  ],
  [
    'Pt100',
    scale(0, 'RTD', { ...PT100, ...WIRING, Current_Excitation: 0.001 }),
    [0.138506, 0.060256],
    [100, -100],
  ],
  [
    'thermistor',
    scale(0, 'Thermistor', {
      ...THERMISTOR,
      ...WIRING,
      Excitation_Type: 10322,
      Excitation_Value: 2,
      R1_Reference_Resistance: 1e4,
    }),
    [1, 1],
    [25, 25],
  ],
])('a scale that is %s gives its values', async (_, properties, stored, expected) => {
  const [values] = valuesOf(await read(tdmsSegment([channel('x', stored, properties)])))
  expect(values).toEqual(expected.map((value) => expect.closeTo(value, 2)))
})

test.each([
  ['E', 10055, [-5237, 6319, 21_036]],
  ['J', 10072, [-4633, 5269, 16_327]],
  ['K', 10073, [-3554, 4096, 12_209]],
  ['N', 10077, [-2407, 2774, 9341]],
  ['T', 10086, [-3379, 4279, 14_862]],
])('a type %s thermocouple follows its reference table', async (_, code, microvolts) => {
  const properties = scale(0, 'Thermocouple', { Thermocouple_Type: code })
  const [values] = valuesOf(await read(tdmsSegment([channel('x', microvolts, properties)])))
  expect(values).toEqual([-100, 100, 300].map((value) => expect.closeTo(value, 1)))
})

test("a group's scale serves its channels", async () => {
  const bytes = tdmsSegment([{ path: "/'run'", properties: DOUBLED }, channel('x', [1, 2])])
  expect(valuesOf(await read(bytes))).toEqual([[3, 5]])
})

test.each([
  ['an unknown scale', [scale(0, 'Spline', {})], /Spline.*cannot apply/],
  [
    'a scale that feeds itself',
    [scale(0, 'Linear', { Slope: 1, Y_Intercept: 0, Input_Source: 0 })],
    /no end/,
  ],
  ['a change of rate', [{ wf_increment: 0.1 }, { wf_increment: 0.2 }], /changes partway/],
  ['only a spectrum', [{ wf_xname: 'Frequency' }], /no waveform.*x \(a spectrum\)/],
])('a file with %s is refused', async (_, settings, message) => {
  const segments = settings.map((properties) => tdmsSegment([channel('x', [1, 2], properties)]))
  expect(await refusal(() => read(Buffer.concat(segments)))).toMatch(message)
})

test('a file that is cut off or damaged is refused', async () => {
  const bytes = tdmsSegment([
    channel('x', [1, 2], DOUBLED),
    channel('y', [3, 4], { wf_increment: 0.1 }),
  ])
  await expectCutsRefused(bytes, 4)
  await expectReadOrRefused(Buffer.concat([bytes, bytes]))
})

test.skipIf(noPublicData)(`the public samples read as npTDMS reads them${NEEDS_DATA}`, async () => {
  for (const [file, name, rateHz, first] of [
    ['big_endian', 'Phase sweep', 1000, [0, 0.0634176, 0.1265799]],
    ['raw1', 'First  Channel', 50_000, [-0.18402661, 0.14801477, -0.24506363]],
  ]) {
    const { channels } = await describeChannels(publicData(`formats/tdms/${file}.tdms`), {})
    const found = channels.find((one) => one.name === name)
    expect(found.rateHz).toBe(rateHz)
    expect([...found.samples.slice(0, 3)]).toEqual(first.map((value) => expect.closeTo(value, 6)))
  }
})
