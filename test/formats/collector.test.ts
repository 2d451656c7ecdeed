import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openSource } from '../../src-main/formats/open-source.ts'
import { readHeaders } from '../../src-main/formats/records.ts'
import { readSpectra } from '../../src-main/formats/spectrum.ts'
import { listAssets } from '../../src-main/history/assets.ts'
import { analyseFile } from '../../src-main/workflows/diagnosis/file.ts'
import { previewSources } from '../../src-main/workflows/import/preview.ts'
import { readWatched } from '../../src-main/workflows/monitor/read-watched.ts'
import { collectorRecord, tone } from '../support/collector.ts'
import { importer } from '../support/importing.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { expectReadOrRefused, read, refusal, saved } from './checks.ts'

let files = 0
const file = (...records) => saved(records.join(''), `export-${++files}.txt`)
const record = (more = {}, seed = 1) => collectorRecord({ values: tone(1024, seed), ...more })
const local = (text) => new Date(text).getTime()

test('any folding, rate and line ending gives back the samples and their rate', async () => {
  const exports = fc.record({
    length: fc.integer({ min: 512, max: 1100 }),
    pairs: fc.integer({ min: 1, max: 6 }),
    rateHz: fc.constantFrom(256, 512, 1280, 2560, 5120, 12_800, 25_600, 51_200),
    unit: fc.constantFrom(['mS', 1000], ['Sec', 1]),
    ending: fc.constantFrom('\n', '\r\n'),
  })
  const check = async ({ length, pairs, rateHz, unit: [name, perSecond], ending }) => {
    const values = tone(length).with(7, 9.1e-5).with(9, -2.5e-6)
    const axis = `Time (${name})`
    const text = collectorRecord({ values, pairs, step: perSecond / rateHz, axis })
    const { channels, time } = await read(text.replaceAll('\n', ending), `${++files}.txt`)
    expect(time).toBe(local('2024-03-05T10:30'))
    const samples = Float32Array.from(values)
    expect(channels).toMatchObject([{ name: 'M1H', unit: 'g', rateHz, samples }])
  }
  await fc.assert(fc.asyncProperty(exports, check), { numRuns: 40 })
})

test.each([
  ['without a header', 'Time (s),Amp (g),Time (s),Amp (g)\n0,1,0.002,3\n0.001,2,0.003,4\n'],
  ['across its rows', 'Time (ms) Amp (g) Time (ms) Amp (g)\n0 1 1 2\n2 3 3 4\n'],
  ['with decimal commas', 'Time (s);Amp (g);Time (s);Amp (g)\n0;1;0,002;3\n0,001;2;0,003;4\n'],
])('a table that is folded %s is one channel', async (_, text) => {
  const { channels } = await read(text, `${++files}.csv`)
  expect(channels).toMatchObject([{ rateHz: 1000, samples: Float32Array.of(1, 2, 3, 4) }])
})

test('a spectrum is unfolded too, with its unit and scaling', async () => {
  const values = [0, 0.1, 0.2, 0.1, 0, 0, 0]
  const amplitude = 'PK Velocity in In/Sec'
  const path = file(collectorRecord({ values, axis: 'Freq (CPM)', step: 75, amplitude, pairs: 3 }))
  const { spectra } = readSpectra((await openSource(path, {})).spectra, path, {})
  expect(spectra).toMatchObject([{ sensor: 'M1H', unit: 'in/s', firstHz: 0, stepHz: 1.25 }])
  expect(spectra[0].amplitudes[2]).toBeCloseTo(0.2 / Math.SQRT2)
})

test('the order of day and month is stated or proven, and never guessed', async () => {
  const timesOf = async (dates, order) =>
    (await readHeaders(file(...dates.map((date) => record({ date }))), order)).map(
      (one) => one.time,
    )
  const april = local('2024-04-03T08:00')
  expect(await timesOf(['03/04/2024 08:00:00'])).toEqual([null])
  expect(await timesOf(['13/04/24 08:00:00'])).toEqual([null])
  expect(await timesOf(['03/04/24 08:00:00'], 'day-first')).toEqual([april])
  expect((await timesOf(['03/04/2024 08:00:00', '25/04/2024 08:00:00']))[0]).toBe(april)
})

test('a lost row, a spoilt number and a cut file are named', async () => {
  const lines = record().split('\n')
  const refused = (changed) => refusal(() => read(changed.join('\n'), `${++files}.txt`))
  expect(await refused(lines.toSpliced(20, 1))).toMatch(/gap at line 21/)
  expect(await refused(lines.with(20, lines[20].replace(/\S+$/, '*.**')))).toMatch(
    /Line 21 has "\*/,
  )
  expect(await refused(lines.slice(0, 100).concat(''))).toMatch(/gap at line 9, column [357], from/)
  await expectReadOrRefused(collectorRecord({ values: tone(40) }), 150)
})

test('each record is stored by its own point and date, and a repeat once', async () => {
  const earlier = record({ date: '06-Feb-24 09:00:00', equipment: '(FW) Feed Pump' }, 2)
  const point = 'FP-01     -P2V  -->  Pump Outboard Vertical'
  const velocity = record({ point, date: '05-Mar-24 10:32:00', amplitude: 'Velocity in mm/Sec' }, 3)
  const path = file(record(), earlier, earlier, velocity)
  const { run, measurements, waveformsOf, context } = importer()
  expect(await previewSources(context, { paths: [path], reading: {} })).toMatchObject({
    needsAsset: true,
    files: [{ sensor: 'M1H' }],
  })
  // The screen confirms the first record's channel for all of them.
  const channels = [{ source: '1', name: 'M1H', kind: 'vibration', unit: 'g' }]
  expect(await run({ paths: [path], reading: { channels } })).toMatchObject({
    imported: 2,
    duplicates: 1,
    rejected: [],
  })
  const stored = measurements().map((one) => [
    one.time,
    ...waveformsOf(one).map(({ sensor, unit }) => `${sensor} ${unit}`),
  ])
  expect(stored).toEqual([
    [local('2024-02-06T09:00'), 'M1H g'],
    [local('2024-03-05T10:30'), 'M1H g', 'P2V mm/s'],
  ])
  const analysed = await analyseFile({ path, reading: {}, settings: {} })
  expect(analysed.channels).toHaveLength(3)
  expect(await readWatched(path, {}, 'pump')).toHaveLength(4)
})

test('the machines of one file stay apart, even where they are described alike', async () => {
  const path = file(record(), record({ point: 'FP-02 -M1H --> Motor' }, 2))
  expect((await readHeaders(path))[1]).toMatchObject({ record: 2, tag: 'FP-02', point: 'M1H' })
  const { run, workspace } = importer()
  await run({ paths: [path] })
  expect(listAssets(workspace).map(({ name }) => name)).toEqual(['Feed Pump', 'Feed Pump FP-02'])
  expect(await readWatched(path, {}, 'Feed Pump')).toHaveLength(1)
})

test('lines above a table name its machine, point and area, but its heading does not', async () => {
  const table = 'Time (s),X (g)\n0,1\n0.001,2\n0.002,3\n'
  expect(
    await readHeaders(file(`Machine: Fan 2\nPoint,DE\n# Area = Kiln\n${table}`)),
  ).toMatchObject([{ equipment: 'Fan 2', point: 'DE', area: 'Kiln' }])
  const [log] = await readHeaders(file('Machine,Time,V (mm/s)\nFan,2024-01-01 10:00,1\n'))
  expect(log.equipment).toBeUndefined()
})

test.skipIf(noPublicData)(
  `a plant's exports give the numbers that they print${NEEDS_DATA}`,
  async () => {
    const { run, measurements, waveformsOf } = importer()
    const paths = [publicData('field/collector')]
    expect(await run({ paths, asset: undefined })).toMatchObject({ imported: 4, duplicates: 3 })
    const text = readFileSync(`${paths[0]}/A_Jockey pump_M1A_2925__Jun24.txt`, 'latin1')
    const rows = text.trimEnd().split('\n').slice(8)
    const printed = [1, 3, 5, 7].flatMap((column) =>
      rows.map((row) => Number(row.slice(10 * column, 10 * column + 10).replace(/(\d)-/, '$1e-'))),
    )
    expect(printed).toContain(9.1e-5)
    expect(waveformsOf(measurements(2)[0])).toMatchObject([
      { sensor: 'M1A', rateHz: 2560, samples: Float32Array.from(printed) },
    ])
  },
)
