import { deflateSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { mat4Bytes, matBytes, transposed } from '../support/write-files.ts'
import { asFloats, attempt, expectReadOrRefused, mutationsOf } from './checks.ts'
import { expectCutsRefused, expectedValues, read, refusal, valuesOf } from './checks.ts'

const SIGNAL = [0.5, -0.25, 3, 4]
const ratesOf = async (variables) =>
  (await read(matBytes(variables))).channels.map(({ rateHz }) => rateHz)

test('a matrix gives a channel for each column, or each row if it is wide', async () => {
  const sample = fc.double({ min: -1e6, max: 1e6, noNaN: true })
  const series = fc.array(sample, { minLength: 6, maxLength: 6 })
  const channels = fc.array(series, { minLength: 1, maxLength: 5 })
  const options = fc.record({ compressed: fc.boolean(), littleEndian: fc.boolean() })
  await fc.assert(
    fc.asyncProperty(channels, fc.boolean(), options, async (written, isWide, chosen) => {
      const tall = transposed(written)
      const data = isWide ? written : tall
      const bytes = matBytes({ note: 'pump', run: { data } }, chosen)
      expect(valuesOf(await read(mat4Bytes({ data }, chosen)))).toEqual(asFloats(written))
      expect(valuesOf(await read(bytes))).toEqual(asFloats(written))
    }),
  )
})

test('channels are named by their path and numbered by their place', async () => {
  const { channels } = await read(matBytes({ n: 4, a: { b: SIGNAL }, m: [SIGNAL, SIGNAL] }))
  expect(channels.map(({ source, name }) => `${source} ${name}`)).toEqual([
    '1 a.b',
    '2 m(1,:)',
    '3 m(2,:)',
  ])
})

test('only a scalar plainly named as a sample rate gives the rate, and the nearest wins', async () => {
  expect(await ratesOf({ x: SIGNAL, Fs: 12000 })).toEqual([12000])
  expect(await ratesOf({ x: SIGNAL, rate: 25 })).toEqual([null])
  expect(await ratesOf({ x: SIGNAL, fs: 100, sr: 200 })).toEqual([null])
  expect(await ratesOf({ a: { x: SIGNAL, sr: 10 }, b: { x: SIGNAL }, fs: 20 })).toEqual([10, 20])
})

test('a time vector gives the rate and is no channel', async () => {
  expect(await ratesOf({ t: [0, 0.001, 0.002, 0.003], x: SIGNAL })).toEqual([1000])
  expect(await refusal(() => ratesOf({ t: [0, 0.001, 0.002, 0.009], x: SIGNAL }))).toMatch(
    /gap at t\(4\)/,
  )
})

test('structs with times of their own each give their rate', async () => {
  const timed = (step) => ({ t: [0, step, 2 * step, 3 * step], x: SIGNAL })
  expect(await ratesOf({ a: timed(0.001), b: timed(0.002) })).toEqual([1000, 500])
  const gappy = { t: [0, 0.001, 0.002, 0.009], x: SIGNAL }
  expect(await refusal(() => ratesOf({ a: timed(0.001), b: gappy }))).toMatch(/gap at b\.t\(4\)/)
})

test('text gives the time, and the unit of a signal that stands alone', async () => {
  const variables = { a: { x: SIGNAL, unit: 'g' }, b: { x: SIGNAL, y: SIGNAL, unit: 'g' } }
  const { channels, time } = await read(matBytes({ ...variables, start_time: '2024-03-14T10:30Z' }))
  expect(channels.map(({ unit }) => unit)).toEqual(['g', null, null])
  expect(time).toBe(Date.UTC(2024, 2, 14, 10, 30))
})

test('a version 4 file that is cut off or damaged is refused', async () => {
  const bytes = mat4Bytes({ x: [SIGNAL, SIGNAL] })
  await expectCutsRefused(bytes, 22)
  await expectReadOrRefused(Buffer.concat([bytes, mat4Bytes({ fs: [[100]] })]))
})

test("the speed is that of the file's own record", async () => {
  const bytes = matBytes({ X098RPM: 1772, X099RPM: 1750, X099_DE_time: SIGNAL })
  expect([(await read(bytes, '99.mat')).rpm, (await read(bytes, 'other.mat')).rpm]).toEqual([
    1750,
    null,
  ])
})

test('a file without a waveform says what it holds', async () => {
  const message = await refusal(() => read(matBytes({ note: 'pump', gain: 2 })))
  expect(message).toMatch(/no waveform.*note \(text\), gain \(one number\)/)
})

test.each([false, true])('a cut-off file is refused (compressed: %s)', async (compressed) => {
  await expectCutsRefused(matBytes({ x: SIGNAL }, { compressed }), 129)
})

test('a variable that would expand past the limit is refused before it is expanded', async () => {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer)
  const packed = deflateSync(words(14, 3e9, 0, 0))
  const bytes = Buffer.concat([matBytes({}), words(15, packed.length), packed])
  expect(await refusal(() => read(bytes))).toMatch(/limit/)
})

test('structs nested without end are refused', async () => {
  const nested = Array.from({ length: 40 }).reduce((inner) => ({ inner }), SIGNAL)
  expect(await refusal(() => read(matBytes({ nested })))).toMatch(/levels of nesting/)
})

test('a damaged file is read or refused', async () => {
  await expectReadOrRefused(
    matBytes({ run: { x: [SIGNAL, SIGNAL], fs: 100, note: 'a' }, y: SIGNAL }),
  )
})

test('a damaged compressed file never gives other values', async () => {
  const check = async (bytes) => {
    const outcome = await attempt(async () => valuesOf(await read(bytes)))
    if (!(outcome instanceof Error)) expect(outcome).toEqual([SIGNAL])
  }
  const original = matBytes({ x: SIGNAL }, { compressed: true })
  await fc.assert(fc.asyncProperty(mutationsOf(original), check), { numRuns: 400 })
})

test.skipIf(noPublicData)(`the public samples read as SciPy reads them${NEEDS_DATA}`, async () => {
  const expected = expectedValues()
  let compared = 0
  for (const name of Object.keys(expected).filter((key) => key.startsWith('mat/'))) {
    const outcome = await attempt(() => describeChannels(publicData('formats', name), {}))
    const matrices = Object.entries(expected[name]).filter(
      ([, { shape, sum }]) => sum !== undefined && shape.length === 2 && shape[0] * shape[1] > 1,
    )
    // The file with many kinds of variable has a test of its own.
    if (/testfile(1|15)\./.test(name)) continue
    if (/teststruct_/.test(name)) expect(outcome.channels[0].samples[2]).toBeCloseTo(Math.PI)
    else if (matrices.length === 0) expect(outcome.message).toMatch(/holds no waveform/)
    else {
      for (const [variable, { first, last, sum }] of matrices) {
        const channels = outcome.channels.filter((one) => one.name.split('(')[0] === variable)
        const values = valuesOf({ channels }).flat()
        expect(values.slice(0, first.length)).toEqual(first.map(Math.fround))
        expect(values.at(-1)).toBe(Math.fround(last))
        expect(values.reduce((total, value) => total + value) / sum).toBeCloseTo(1, 6)
        compared++
      }
    }
  }
  expect(compared).toBe(22)
})
