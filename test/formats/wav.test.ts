import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { wavBytes } from '../support/write-files.ts'
import { expectReadOrRefused, expectedValues, read, refusal, valuesOf } from './checks.ts'

const STEREO = [
  [0.5, -0.25, 0, -1],
  [0.125, 0.75, -0.5, 0.25],
]

test('every encoding and container gives back what was written', async () => {
  const sample = fc.integer({ min: -128, max: 127 }).map((count) => count / 128)
  const channels = fc.array(fc.array(sample, { minLength: 5, maxLength: 5 }), { minLength: 1 })
  const encoding = fc.constantFrom(
    ...[8, 16, 24, 32].map((bits) => ({ bits })),
    ...[32, 64].map((bits) => ({ bits, float: true })),
  )
  const options = fc.record({
    container: fc.constantFrom('RIFF', 'RIFX', 'RF64'),
    extensible: fc.boolean(),
    rateHz: fc.integer({ min: 1, max: 384_000 }),
  })
  await fc.assert(
    fc.asyncProperty(channels, encoding, options, async (written, encoded, chosen) => {
      const recording = await read(wavBytes(written, { ...encoded, ...chosen }))
      expect(valuesOf(recording)).toEqual(written)
      expect(recording.channels[0]).toMatchObject({ rateHz: chosen.rateHz, unit: null, source: 1 })
    }),
  )
})

test('a partial last frame is left out', async () => {
  const bytes = Buffer.concat([wavBytes(STEREO), Buffer.alloc(2)])
  bytes.writeUInt32LE(18, 40)
  expect(valuesOf(await read(bytes))).toEqual(STEREO)
})

test('a file cut off anywhere is refused', async () => {
  const bytes = wavBytes(STEREO)
  for (let length = 12; length < bytes.length; length++) {
    expect(await refusal(() => read(bytes.subarray(0, length)))).toMatch(/cut off/)
  }
})

test.each([
  ['more data than there is', 40, 0xfffffff0, /claims 4294967280 bytes/],
  ['a rate that its other fields deny', 24, 9000, /rate of 9000 Hz/],
  ['a compressed encoding', 20, 0x20002, /compressed/],
])('a header that claims %s is refused', async (_, at, word, message) => {
  const bytes = wavBytes(STEREO)
  bytes.writeUInt32LE(word, at)
  expect(await refusal(() => read(bytes))).toMatch(message)
})

test('a sample that is no number is named', async () => {
  expect(await refusal(() => read(wavBytes([[0, NaN]], { float: true, bits: 32 })))).toMatch(
    /Sample 2/,
  )
})

test('a damaged file is read or refused', async () => {
  await expectReadOrRefused(wavBytes(STEREO))
  await expectReadOrRefused(wavBytes(STEREO, { container: 'RF64', extensible: true, bits: 24 }))
})

test.skipIf(noPublicData)(`the public samples read as SciPy reads them${NEEDS_DATA}`, async () => {
  const expected = expectedValues()
  const names = Object.keys(expected).filter((name) => name.startsWith('wav/'))
  expect(names).toHaveLength(18)
  for (const name of names) {
    // This SciPy reads no RF64, but each such sample has a plain twin.
    const { scipy, rate, channels: count } = expected[name.replace('-rf64', '')]
    const { channels } = await describeChannels(publicData('formats', name), {})
    const [zero, fullScale] = /float|f4/.test(scipy.dtype)
      ? [0, 1]
      : ({ uint8: [128, 128], int16: [0, 2 ** 15] }[scipy.dtype] ?? [0, 2 ** 31])
    const values = [...channels[0].samples].flatMap((_, at) => channels.map((c) => c.samples[at]))
    expect([channels.length, channels[0].rateHz]).toEqual([count, rate])
    expect(channels[0].samples).toHaveLength(scipy.shape[0])
    const scaled = (value) => Math.fround((value - zero) / fullScale)
    expect(values.slice(0, scipy.first.length)).toEqual(scipy.first.map(scaled))
    expect(values.at(-1)).toBe(scaled(scipy.last))
    const sum = values.reduce((total, value) => total + value)
    expect(sum).toBeCloseTo((scipy.sum - zero * values.length) / fullScale, 4)
  }
})
