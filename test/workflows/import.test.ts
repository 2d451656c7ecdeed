import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { testService } from '../support/machines.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

let api, folder
beforeEach(() => {
  api = testService().api
  folder = scratchFolder()
})

const record = (...names) => names.map((name) => writeRecording(folder, name, { drive: 1 }))
const run = (options) => api.imports.run({ asset: 'pump', reading: { rateHz: 12_000 }, ...options })
const manifest = (...lines) => writeFile('manifest.csv', lines.join('\n'), folder)
const points = async () => (await api.labels.view({ assetId: 1 })).points
const baseName = ({ file }) => file.slice(folder.length + 1)

test('a bad file is named with its cause, and the rest are stored', async () => {
  record('1.csv', '3.csv')
  const bad = writeFile('2.csv', 'drive (g)\n0.1\noops\n0.3\n', folder)
  const summary = await run({ paths: [folder] })
  expect(summary).toMatchObject({
    imported: 2,
    rejected: [{ file: bad, reason: expect.stringMatching(/oops/) }],
  })
  expect((await points()).map(({ time }) => time)).toEqual([null, null])
})

test('no rate is guessed, and an import that stores nothing makes no asset', async () => {
  const { rejected, assetId } = await run({ paths: record('1.csv'), reading: {} })
  expect(rejected[0].reason).toMatch(/sample rate/)
  expect([assetId, (await api.assets.list()).assets]).toEqual([null, []])
})

test('the same data is stored once, under any name', async () => {
  const [first] = record('1.csv', '2.csv')
  await run({ paths: [folder] })
  copyFileSync(first, join(folder, 'copy of 1.csv'))
  expect(await run({ paths: [folder] })).toMatchObject({ imported: 0, duplicates: 3 })
})

test('an interval spaces files in natural order, and a grown folder carries on', async () => {
  await run({ paths: record('run10.csv', 'run2.csv', 'run1.csv'), intervalSeconds: 10 })
  record('run11.csv')
  await run({ paths: [folder], intervalSeconds: 10 })
  await run({ paths: record('later/a.csv'), intervalSeconds: 10 })
  const { points, axis } = await api.labels.view({ assetId: 1 })
  expect(points.map(baseName)).toEqual([
    'run1.csv',
    'run2.csv',
    'run10.csv',
    'run11.csv',
    join('later', 'a.csv'),
  ])
  expect([axis.kind, points.map(({ x }) => x)]).toEqual(['elapsed', [0, 10, 20, 30, 40]])
})

test('a manifest gives times, speeds and labels, which clustering leaves alone', async () => {
  record('a.csv', 'b.csv')
  const path = manifest(
    'file,time,rate,rpm,level,condition',
    'a.csv,2026-03-02T00:00Z,8000,1500,fault,Rub',
    'b.csv,2026-03-01T00:00Z,8000,1500,,rub',
    'gone.csv,2026-03-03T00:00Z,8000,1500,,',
  )
  const { rejected } = await run({ manifest: path })
  expect(rejected.map(({ file }) => file)).toEqual(['gone.csv'])
  expect((await api.labels.cluster({ assetId: 1 })).points).toMatchObject([
    { file: 'b.csv', time: Date.UTC(2026, 2, 1), level: 0, condition: 'Rub' },
    { file: 'a.csv', level: 3, levelOrigin: 'import', condition: 'Rub' },
  ])
  expect(await api.measurements.get({ measurementId: 1 })).toMatchObject({
    rpm: 1500,
    waveforms: [{ rateHz: 8000 }],
  })
})

test('rows with one time form one measurement, whole or not at all', async () => {
  record('a.csv', 'b.csv')
  writeRecording(folder, 'a-sound.csv', { mic: 1 }, { unit: 'Pa' })
  const rows = [
    'a.csv,2026-03-01',
    'b.csv,2026-03-02',
    'a-sound.csv,2026-03-01',
    'b-sound.csv,2026-03-02',
  ]
  const channels = [
    { source: 'drive', name: 'drive end', kind: 'vibration', unit: 'g' },
    { source: 'mic', name: 'air', kind: 'sound', unit: 'Pa' },
  ]
  const summary = await run({
    manifest: manifest('file,time', ...rows),
    reading: { rateHz: 12_000, channels },
  })
  expect(summary.rejected.map(({ file }) => file)).toEqual(['b.csv', 'b-sound.csv'])
  expect(await points()).toMatchObject([{ file: 'a.csv, a-sound.csv', rms: [1, 1] }])
})

test('the preview shows what the first readable file states, and stores nothing', async () => {
  writeFile('0 notes.txt', 'Measured on the night shift.', folder)
  record('1.csv')
  const { files, measurements } = await api.imports.preview({ paths: [folder] })
  expect(measurements).toBe(2)
  expect(files[0].channels).toMatchObject([{ name: 'drive', unit: 'g', rate: null, samples: 512 }])
  expect((await api.assets.list()).assets).toEqual([])
})

test('simulate stores one unlabelled life of all seven sensors, and calls it simulated', async () => {
  const { assetId } = await api.imports.simulate({ asset: 'rig', count: 4 })
  const asset = await api.assets.get({ assetId })
  expect(asset).toMatchObject({ simulated: true, measurements: 4, hasLabels: false })
  expect(asset.sensors).toHaveLength(7)
  await expect(run({ asset: 'rig', paths: record('1.csv') })).rejects.toThrow(/never mixed/)
})

test.skipIf(noPublicData)(
  `CWRU imports from its manifest, and trains across its two rates${NEEDS_DATA}`,
  async () => {
    const channels = [{ source: '*_DE_time', name: 'drive', kind: 'vibration', unit: 'g' }]
    const summary = await run({
      manifest: publicData('cwru', 'manifest.csv'),
      reading: { channels },
    })
    expect(summary).toMatchObject({ imported: 39, rejected: [] })
    const { outcome } = await api.training.train({
      assetId: 1,
      target: 'condition',
      method: 'spectral',
    })
    expect(outcome.classes).toHaveLength(10)
    expect(outcome.results[0].accuracy).toBe(1)
  },
)

test('a table without a header that is not as wide as the others is not taken for one of them', async () => {
  writeFile('acc.csv', '1,0.1,0.2\n2,0.3,0.1\n3,0.2,0.4\n', folder)
  const other = writeFile('temp.csv', '1,70.1\n2,70.2\n3,70.4\n', folder)
  const channels = [{ source: '2', name: 'drive', kind: 'vibration', unit: 'g' }]
  const summary = await run({ paths: [folder], reading: { rateHz: 1000, channels } })
  expect(summary).toMatchObject({ imported: 1, rejected: [{ file: other }] })
})

test('importing undated files again with an interval gives them their times', async () => {
  const paths = record('1.csv', '2.csv')
  await run({ paths })
  expect(await run({ paths, intervalSeconds: 5 })).toMatchObject({ duplicates: 2 })
  const [first, second] = await points()
  expect([second.time - first.time, second.spaced]).toEqual([5000, true])
})

test('a cancelled simulation is completed by running it again, and no other life is mixed in', async () => {
  let cancelling = true
  const { api } = testService({ onProgress: (job) => cancelling && api.jobs.cancel(job) })
  const life = { asset: 'rig', count: 120 }
  await expect(api.imports.simulate(life)).rejects.toThrow(/cancelled/)
  cancelling = false
  await expect(api.imports.simulate({ ...life, seed: 2 })).rejects.toThrow(/another simulated life/)
  const { points } = await api.labels.view(await api.imports.simulate(life))
  expect(new Set(points.slice(1).map(({ time }, at) => time - points[at].time)).size).toBe(1)
  expect(points).toHaveLength(120)
})
