import { expect, test } from 'vitest'
import { readManifest } from '../../src-main/formats/manifest.ts'
import { describeChannels, parseChannelOption } from '../../src-main/formats/reading.ts'
import { readWaveforms } from '../../src-main/formats/reading.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { csvText, matBytes, wavBytes } from '../support/write-files.ts'
import { refusal, saved } from './checks.ts'

const [A, B] = [
  [0.5, -0.25, 1],
  [2.5, 3, 4],
]
const table = (columns, name = 'sample') => saved(csvText(columns, { rateHz: 1000 }), name)
const stating = (...options) => ({ channels: options.map(parseChannelOption) })
const samplesOf = async (path, reading) => [
  ...(await readWaveforms(path, reading)).waveforms[0].samples,
]

test('with nothing stated, every channel whose unit implies a kind is read', async () => {
  const path = table({ 'X (g)': A, 'Mic (Pa)': B, 'Tacho (V)': A, 'Torque (Nm)': B })
  expect((await readWaveforms(path, {})).waveforms).toMatchObject([
    { sensor: 'X', kind: 'vibration', unit: 'g', rateHz: 1000 },
    { sensor: 'Mic', kind: 'sound', unit: 'Pa', rateHz: 1000 },
  ])
})

test('a missing unit, kind or rate is asked for, but not by a preview', async () => {
  expect(await refusal(() => readWaveforms(table({ 'X (g)': A, Y: B }), {}))).toMatch(
    /3 "Y".*--channel/,
  )
  expect(await refusal(() => readWaveforms(table({ 'X (V)': A }), {}))).toMatch(/2 "X".*--channel/)
  const path = saved(csvText({ 'X (g)': A }))
  expect(await refusal(() => readWaveforms(path, {}))).toMatch(/--rate/)
  expect((await describeChannels(path, {})).channels).toMatchObject([{ name: 'X', rateHz: null }])
})

test('a preview renames, limits and fills in', async () => {
  const reading = { rateHz: 50, ...stating('2=fan:vibration:m/s2') }
  expect((await describeChannels(saved(csvText({ X: A, Y: B })), reading)).channels).toMatchObject([
    { name: 'fan', source: 2, unit: 'm/s²', rateHz: 50 },
  ])
})

test.each([
  ['X (m/s^2)', 'vibration:g', /is g, but the file says m\/s\^2/],
  ['X (mg)', 'vibration:g', /is g, but the file says mg/],
  ['X (g)', 'sound:unknown', /sound, but g is a unit of vibration/],
])('%s cannot be stated as %s', async (heading, stated, message) => {
  const path = table({ [heading]: A })
  expect(await refusal(() => readWaveforms(path, stating(`X=x:${stated}`)))).toMatch(message)
})

test('the unit "unknown" yields to what the file says', async () => {
  const { waveforms } = await readWaveforms(table({ 'X (g)': A }), stating('X=x:vibration:unknown'))
  expect(waveforms[0].unit).toBe('g')
})

test('a rate that the file contradicts, or that is no rate, is refused', async () => {
  const [path, reading] = [saved(wavBytes([A])), stating('1=mic:sound:unknown')]
  expect(await refusal(() => readWaveforms(path, { ...reading, rateHz: 44_100 }))).toMatch(
    /44100.*8000/,
  )
  expect(await refusal(() => readWaveforms(path, { ...reading, rateHz: 0 }))).toMatch(/above zero/)
})

test.each(['drive', 'DRIVE', 'dr*', '3', 'drive (g)'])(
  'the source %s finds its channel',
  async (source) => {
    const path = table({ 'fan (g)': A, 'drive (g)': B })
    expect(await samplesOf(path, stating(`${source}=x:vibration:g`))).toEqual(B)
  },
)

test('an exact name wins over another case', async () => {
  expect(await samplesOf(table({ X: A, x: B }), stating('x=x:vibration:g'))).toEqual(B)
})

test('a source that finds none or several lists the channels', async () => {
  const path = table({ ch01: A, ch02: B }, '1.csv')
  for (const source of ['ch*', 'other', '1', '9']) {
    const message = await refusal(() => readWaveforms(path, stating(`${source}=x:vibration:g`)))
    expect(message).toContain('2 "ch01", 3 "ch02"')
  }
})

test('one name or one source cannot serve two channels', async () => {
  const path = table({ X: A, Y: B })
  const twice = (second) => refusal(() => readWaveforms(path, stating('X=a:sound:V', second)))
  expect(await twice('Y=a:sound:V')).toMatch(/same name/)
  expect(await twice('2=b:sound:V')).toMatch(/same source/)
})

test("a pattern passes over strays from another record, by the file's own number", async () => {
  const bytes = matBytes({ X098_DE_time: A, X099_DE_time: B })
  const reading = { rateHz: 48_000, ...stating('*_DE_time=drive:vibration:g') }
  expect(await samplesOf(saved(bytes, '99.mat'), reading)).toEqual(B)
  expect(await refusal(() => readWaveforms(saved(bytes, 'normal.mat'), reading))).toMatch(/several/)
})

test('a channel option is split at its last equals sign', () => {
  expect(parseChannelOption('m(:,1)=drive end:Vibration:m/s^2')).toEqual({
    source: 'm(:,1)',
    name: 'drive end',
    kind: 'vibration',
    unit: 'm/s²',
  })
})

test.each([
  ['5=horizontal', /SOURCE=NAME:KIND:UNIT/],
  ['5= :vibration:g', /SOURCE=NAME:KIND:UNIT/],
  ['5=x:thermal:g', /"thermal" is not a known kind/],
  ['5=x:vibration:gal', /"gal" is not a known unit/],
  ['5=x:vibration:Pa', /Pa is a unit of sound/],
])('the option %s is refused', async (option, message) => {
  expect(await refusal(() => parseChannelOption(option))).toMatch(message)
})

test.skipIf(noPublicData)(`every file of the CWRU manifest reads${NEEDS_DATA}`, async () => {
  const { rows } = await readManifest(publicData('cwru/manifest.csv'))
  const reading = stating('*_DE_time=drive:vibration:g', '*_FE_time=fan:vibration:g')
  const lengths = []
  for (const { path, rateHz } of rows) {
    lengths.push((await samplesOf(path, { ...reading, rateHz })).length)
  }
  expect(lengths).toHaveLength(39)
  expect(lengths.slice(0, 4)).toEqual([243_938, 483_903, 485_063, 121_265])
})

test.skipIf(noPublicData).each([
  ['Bearing1_1/acc_02121.csv', -0.261],
  ['semicolons/acc_00001.csv', 0.065],
])(`FEMTO's %s reads, undated${NEEDS_DATA}`, async (name, first) => {
  const reading = { rateHz: 25_600, ...stating('5=horizontal:vibration:g') }
  const { waveforms, time } = await readWaveforms(publicData('femto', name), reading)
  const [{ samples }] = waveforms
  expect([samples.length, samples[0], time]).toEqual([2560, Math.fround(first), null])
})

test.skipIf(noPublicData)(`phyphox's exports need nothing stated${NEEDS_DATA}`, async () => {
  const [x] = (await readWaveforms(publicData('formats/phyphox/commas/Raw Data.csv'), {})).waveforms
  expect([x.unit, x.samples.length]).toEqual(['m/s²', 3017])
  expect(x.rateHz).toBeCloseTo(100.01, 2)
})
