import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeChannels } from '../../src-main/formats/reading.ts'
import { openRecording } from '../../src-main/formats/read-recording.ts'
import { writeWav } from '../../src-main/formats/write-wav.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { packer, wavBytes } from '../support/write-files.ts'
import { asFloats, expectCutsRefused, saved, someChannels } from './checks.ts'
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

const withChunk = (bytes, id, text) =>
  Buffer.concat([bytes, Buffer.from(id), packer(true)('Uint32', [text.length]), Buffer.from(text)])

test.each([
  [
    '333D01  054454  10544543667971972140623     ',
    'm/s²',
    [23.3212, 11.8852].map((g) => g * 9.80665),
  ],
  ['485B39 000123 200012308388610419430190101', 'V', [10, 20]],
  ['485B39 000123 300012308388610419430190101', 'V', [0.5, 1]],
  ['333D01 054454 105445436679', null, [1, 1]],
])("Digiducer's calibration %j sets the unit and full scale", async (text, unit, fullScales) => {
  const { channels } = await read(withChunk(wavBytes([[-1], [-1]], { bits: 24 }), 'CAL1', text))
  channels.forEach((channel, index) => {
    expect(channel.unit).toBe(unit)
    expect(-channel.samples[0]).toBeCloseTo(fullScales[index], 2)
  })
})

test("a field recorder's time and track names are read", async () => {
  const timed = withChunk(wavBytes(STEREO), 'bext', `${' '.repeat(320)}2024-03-1410:30:05`)
  const track = '<TRACK><INTERLEAVE_INDEX>2</INTERLEAVE_INDEX><NAME>fan</NAME></TRACK>'
  const { time, channels } = await read(withChunk(timed, 'iXML', track))
  expect(time).toBe(new Date(2024, 2, 14, 10, 30, 5).getTime())
  expect(channels.map(({ name }) => name)).toEqual(['channel 1', 'fan'])
})

test('what Millwright writes comes back with its values, names, units and exact rate', async () => {
  const check = async (written, name, rateHz) => {
    const waveforms = asFloats(written).map((values, index) => {
      const unit = ['m/s²', 'Pa', '°C', 'unknown'][index]
      return { sensor: `${name}${index}`, unit, rateHz, samples: Float32Array.from(values) }
    })
    const { channels } = await read(writeWav(waveforms))
    expect(channels.map((one) => ({ ...one, sensor: one.name }))).toMatchObject(waveforms)
  }
  const rate = fc.constantFrom(0.1, 20_481.3108, 25_600)
  await fc.assert(fc.asyncProperty(someChannels, fc.string({ unit: 'binary' }), rate, check))
})

test('waveforms of different rates are not written as one file', () => {
  const waveform = (rateHz) => ({ sensor: 'x', unit: 'g', rateHz, samples: new Float32Array(2) })
  expect(refusal(() => writeWav([waveform(10), waveform(20)]))).toMatch(/different rates/)
})

test('a long file comes in stretches that join up', async () => {
  const ramp = Float32Array.from({ length: 400_000 }, (_, index) => index)
  const waveforms = ['a', 'b', 'c'].map((sensor) => ({
    sensor,
    unit: 'g',
    rateHz: 100,
    samples: ramp,
  }))
  const opened = await openRecording(saved(writeWav(waveforms)))
  const stretches = await Array.fromAsync(opened.read([opened.headings[2]]))
  expect(stretches.map(({ share }) => share.toFixed(1))).toEqual(['0.4', '0.9', '1.0'])
  const values = stretches.flatMap(({ samples }) => [...samples[0]])
  expect(values.length === ramp.length && values.every((value, at) => value === at)).toBe(true)
})

test('a partial last frame is left out', async () => {
  const bytes = Buffer.concat([wavBytes(STEREO), Buffer.alloc(2)])
  bytes.writeUInt32LE(18, 40)
  expect(valuesOf(await read(bytes))).toEqual(STEREO)
})

test('a file cut off anywhere is refused', async () => {
  await expectCutsRefused(wavBytes(STEREO), 12)
})

const LONG = [Array.from({ length: 4000 }, (_, at) => ((at % 7) + 1) / 8)]

function withSizes(riff, data, after = Buffer.alloc(0)) {
  const bytes = Buffer.concat([wavBytes(LONG), after])
  bytes.writeUInt32LE(riff, 4)
  bytes.writeUInt32LE(data, 40)
  return bytes
}

test.each([
  ['is streamed', withSizes(0xffffffff, 0xffffffff)],
  ['is piped', withSizes(0x7ffff024, 0x7ffff000)],
  ['was never closed', withSizes(36, 0)],
  ['counts its header', withSizes(8036, 8044)],
  ['counts its header twice', withSizes(8080, 8044)],
  ['is stale', withSizes(836, 800)],
  ['is stale, before unused room', withSizes(836, 800, Buffer.alloc(5000))],
  ['has padding after it', withSizes(8036, 8000, Buffer.alloc(5000))],
  ['has a tag after it', withSizes(8036, 8000, Buffer.from('ID3\x03'.padEnd(900, 'x')))],
])('a sound that %s is read whole', async (_, bytes) => {
  expect(valuesOf(await read(bytes))).toEqual(LONG)
})

test.each([
  ['more data than there is', 40, 0xf000, /claims 61440 bytes/],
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
