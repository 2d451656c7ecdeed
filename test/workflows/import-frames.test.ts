import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { listFrames } from '../../src-main/history/frames.ts'
import { inspectFile } from '../../src-main/workflows/import/inspect.ts'
import { previewSources } from '../../src-main/workflows/import/preview.ts'
import { planMeasurements } from '../../src-main/workflows/import/plan.ts'
import { captureReader } from '../../src-main/workflows/import/read-planned.ts'
import { importer, thermalPng } from '../support/importing.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../support/public-data.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const reading = { rateHz: 12_000, frames: { sensor: 'roof', kelvinPerCount: 0.01 } }

test('inspect gives a frame, or asks for its scale', async () => {
  const [{ context }, path] = [importer(), writeFile('a.png', thermalPng(30))]
  expect(await inspectFile(context, { path, reading })).toMatchObject({
    channels: [],
    frame: { width: 32, height: 24, minC: 30, maxC: 31, meanC: 30.5 },
  })
  await expect(inspectFile(context, { path, reading: {} })).rejects.toThrow(/a\.png.*kelvin per/)
})

test('a folder of pictures skips their boxes and notes, but no recording or bad picture', async () => {
  const [{ run, context, workspace }, folder] = [importer(), scratchFolder()]
  writeFile('a.png', thermalPng(30), folder)
  writeFile('a.txt', '0 0.5 0.5 0.25 0.125\r\n', folder)
  writeFile('b.png', thermalPng(40).subarray(0, 60), folder)
  writeFile('b.txt', '', folder)
  writeFile('notes.txt', 'Taken on 14 March\nfrom the ladder', folder)
  writeRecording(folder, 'c.txt', { drive: 1 })

  const seen = await previewSources(context, { paths: [folder], reading: {} })
  expect(seen).toMatchObject({ measurements: 3, skipped: 3, picture: { frame: null } })
  expect(seen.files[0].channels[0].name).toBe('drive')
  const { picture } = await previewSources(context, { paths: [folder], reading })
  expect(picture.frame.thumbnail).toMatch(/^data:image\/png/)

  const { imported, skipped, rejected } = await run({ paths: [folder], reading })
  const names = (files) => files.map(({ file }) => basename(file))
  expect([imported, names(skipped), names(rejected)]).toEqual([
    2,
    ['a.txt', 'b.txt', 'notes.txt'],
    ['b.png'],
  ])
  expect(listFrames(workspace, 1)).toMatchObject([{ sensor: 'roof' }])
})

test('a manifest joins a picture and a recording of one time, for importing and assessing', async () => {
  const [{ run, count }, folder] = [importer(), scratchFolder()]
  writeFile('a.png', thermalPng(30), folder)
  writeRecording(folder, 'a.csv', { drive: 1 })
  const manifest = writeFile('m.csv', 'file,time\na.png,2026-03-01\na.csv,2026-03-01', folder)
  const channels = [{ source: 'drive', name: 'de', kind: 'vibration', unit: 'g' }]
  const sources = { manifest, reading: { ...reading, channels } }
  expect(await run(sources)).toMatchObject({ imported: 1, rejected: [] })
  expect(['measurements', 'waveforms', 'frames'].map(count)).toEqual([1, 1, 1])
  const [rows] = (await planMeasurements(sources)).planned
  expect(await captureReader(sources)(rows)).toMatchObject({
    waveforms: [{ sensor: 'de' }],
    frames: [{ sensor: 'roof' }],
  })
})

test.skipIf(noPublicData)(`a sequence gives a measurement a frame${NEEDS_DATA}`, async () => {
  const [{ run, context, measurements }, path] = [
    importer(),
    publicData('radiometric/SampleSEQ.seq'),
  ]
  const { frames } = await inspectFile(context, { path, reading: {} })
  expect(frames).toBeGreaterThan(1)
  expect(await run({ paths: [path], intervalSeconds: 5 })).toMatchObject({ imported: frames })
  const [first, second] = measurements()
  expect([second.time - first.time, second.file]).toEqual([5000, `${path} (frame 2)`])
})

test.skipIf(noPublicData)(
  `a phyphox folder takes its time from its notes${NEEDS_DATA}`,
  async () => {
    const { run, measurements } = importer()
    const summary = await run({ paths: [publicData('formats/phyphox/commas')] })
    expect(summary).toMatchObject({ imported: 1, rejected: [], skipped: { length: 2 } })
    expect(measurements()[0].time).toBe(1_705_472_210_140)
  },
)

test('a grid of any size needs no option where it states its unit', async () => {
  const path = writeFile(
    'grid.csv',
    'Date: 2024-03-14\nTime: 10:30Z\nUnit: °F\n68,86,68\n86,104,86\n',
  )
  expect(await inspectFile({ progress() {} }, { path, reading: {} })).toMatchObject({
    time: Date.UTC(2024, 2, 14, 10, 30),
    frame: { width: 3, height: 2, minC: 20, maxC: 40 },
  })
})

test.each([
  ['with decimals', (row) => `${row}.00,`],
  ['from 100', (row) => `${100 + row},`],
])('row numbers %s are no pixels', async (_, numberOf) => {
  const rows = Array.from({ length: 8 }, (_, row) => `${numberOf(row)}20.5,30.5,20.5\n`)
  const path = writeFile('grid.csv', `temperature_unit: C\n${rows.join('')}`)
  const { frame } = await inspectFile({ progress() {} }, { path, reading: {} })
  expect(frame).toMatchObject({ width: 3, height: 8, minC: 20.5, maxC: 30.5 })
})
