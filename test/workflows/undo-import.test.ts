import { expect, test } from 'vitest'
import { getAsset, lastImport } from '../../src-main/history/assets.ts'
import { listImports } from '../../src-main/history/imports.ts'
import { currentClustering, currentLabels, nextChange } from '../../src-main/history/labels.ts'
import { activateModel, saveModel } from '../../src-main/history/models.ts'
import { lockRecording } from '../../src-main/history/locks.ts'
import { beginRun } from '../../src-main/history/runs.ts'
import { onUserError } from '../../src-main/user-error.ts'
import { clusterAsset } from '../../src-main/workflows/label/cluster.ts'
import { correctLabels, moveLabels } from '../../src-main/workflows/label/label.ts'
import { describeUndo, undoImport } from '../../src-main/workflows/correct/undo-import.ts'
import { deleteAsset } from '../../src-main/workflows/plant/deletion.ts'
import { importer, thermalPng } from '../support/importing.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const reading = { rateHz: 12_000, frames: { kelvinPerCount: 0.01 } }
const TABLES =
  'measurements waveforms waveform_samples frames sensors labels label_history label_changes imports'
const dump = (workspace) =>
  TABLES.split(' ').map((table) => workspace.sql(`SELECT * FROM ${table}`).all())

function recordings(count, rms, shape = {}) {
  const folder = scratchFolder()
  return Array.from({ length: count }, (_, at) => writeRecording(folder, `${at}.csv`, rms, shape))
}

test('undoing restores what an import added to, and filled in on, earlier measurements', async () => {
  const { run, workspace, context } = importer()
  const [both, other] = recordings(2, { drive: 1, fan: 1 })
  const channels = [{ source: 'drive', name: 'drive', kind: 'vibration', unit: 'g' }]
  const listing = (...rows) => writeFile('m.csv', `file,time,rpm,level\n${rows.join('\n')}`)
  await run({ manifest: listing(`${both},,,1`), reading: { ...reading, channels } })
  const before = dump(workspace)

  const picture = writeFile('a.png', thermalPng(30))
  const rows = [`${both},2026-03-01,1500,3`, `${picture},2026-03-01,,`, `${other},2026-03-02,,2`]
  const { importId } = await run({ manifest: listing(...rows), reading })
  expect(currentLabels(workspace, 1).get(1).level).toBe(3)
  const changed = dump(workspace)
  expect(describeUndo(context, { importId })).toMatchObject({
    removed: 1,
    reduced: 1,
    labels: { import: 2, engineer: 0 },
    removesAsset: false,
  })
  expect(dump(workspace)).toEqual(changed)
  undoImport(context, { importId })
  expect(dump(workspace)).toEqual(before)
  expect(() => undoImport(context, { importId })).toThrow(/no import/)
})

test('a picture stays, with its own time, when the waveforms that it joined are undone', async () => {
  const { run, context, measurements, count } = importer()
  const picture = writeFile('20260301_100000Z.png', thermalPng(30))
  const waveform = writeRecording(scratchFolder(), '20260301_100030Z.csv', { drive: 1 })
  const { importId } = await run({ paths: [waveform], reading })
  expect((await run({ paths: [picture], reading })).notes[0]).toMatch(/1 pair/)
  undoImport(context, { importId })
  expect(measurements()).toMatchObject([
    { file: picture, time: Date.UTC(2026, 2, 1, 10), waveforms: [] },
  ])
  expect(['frames', 'sensors'].map(count)).toEqual([1, 1])
})

test('labels, clustering and models forget the measurements, whose ids are used again', async () => {
  const { run, workspace, context, count } = importer()
  await run({ paths: recordings(30, { drive: 1 }), reading })
  const { importId } = await run({ paths: recordings(10, { drive: 9.8 }), reading })
  clusterAsset(workspace, { assetId: 1, method: 'baseline', baseline: { fromId: 1, toId: 32 } })
  correctLabels(workspace, 1, [35], { field: 'level', value: 1 })
  const runId = beginRun(workspace, 1, { target: 'level' })
  activateModel(
    workspace,
    saveModel(workspace, runId, { encoding: { method: 'spectral' } }, Buffer.of(1)),
  )

  const { sentences } = undoImport(context, { importId })
  expect(sentences.join(' ')).toMatch(
    /10 measurements.*1 label that you set.*Clusters.*level model/,
  )
  expect(['active_models', 'models'].map(count)).toEqual([0, 1])
  await run({ paths: recordings(10, { drive: 1 }), reading })
  while (nextChange(workspace, 1, 'undo')) {
    const { scores, baseline } = currentClustering(workspace, 1)
    expect([Math.max(...scores.map(([id]) => id)), baseline.toId]).toEqual([30, 30])
    expect(Math.max(...currentLabels(workspace, 1).keys())).toBe(30)
    moveLabels(workspace, 1, 'undo')
  }
  expect(workspace.sql('PRAGMA foreign_key_check').all()).toEqual([])
})

test('undoing the import that made an asset leaves nothing, not even a wrong unit', async () => {
  const { run, workspace, context, count } = importer()
  const { importId } = await run({ paths: recordings(25, { drive: 1 }, { unit: 'mm/s' }), reading })
  clusterAsset(workspace, { assetId: 1, method: 'baseline' })
  expect(listImports(workspace, 1)).toMatchObject([
    { id: importId, asset: 'pump', measurements: 25 },
  ])
  expect(undoImport(context, { importId }).removesAsset).toBe(true)
  expect([count('assets'), ...dump(workspace).flat()]).toEqual([0])
})

test('an import is not undone while its asset is being recorded', async () => {
  const { run, workspace, context, count } = importer()
  const { assetId, importId } = await run({ paths: recordings(1, { drive: 1 }), reading })
  const lock = lockRecording(workspace, assetId)
  expect(() => undoImport(context, { importId })).toThrow(/is recording or connected/)
  expect(count('measurements')).toBe(1)
  lock[Symbol.dispose]()
  expect(undoImport(context, { importId }).removed).toBe(1)
})

test('an asset that is being imported into is neither deleted nor has an import undone', async () => {
  const { run, workspace, context, count } = importer()
  const { assetId, importId } = await run({ paths: recordings(1, { drive: 1 }), reading })
  const refusals = []
  context.progress = () => {
    context.progress = () => {}
    for (const work of [
      () => deleteAsset(workspace, assetId),
      () => undoImport(context, { importId }),
    ]) {
      onUserError(work, ({ reason }) => refusals.push(reason))
    }
  }
  await run({ paths: recordings(2, { drive: 2 }), reading })
  expect(refusals).toEqual(Array(2).fill(expect.stringMatching(/other work on it is going on/)))
  expect(count('measurements')).toBe(3)
  deleteAsset(workspace, assetId)
})

test('what a later import brought too stays, with its labels, until that is undone', async () => {
  const { run, workspace, context, measurements, count } = importer()
  const [first, second, third] = recordings(3, { drive: 1 })
  const listing = (...files) =>
    writeFile('m.csv', ['file,level', ...files.map((file) => `${file},2`)].join('\n'))
  await run({ manifest: listing(first, second), reading })
  await run({ manifest: listing(second, third), reading })
  expect(describeUndo(context, { importId: 1 })).toMatchObject({
    removed: 1,
    kept: 1,
    labels: { import: 1 },
  })
  expect(undoImport(context, { importId: 1 })).toMatchObject({ removed: 1, kept: 1 })
  expect(measurements().map(({ file }) => file)).toEqual([second, third])
  expect([...currentLabels(workspace, 1).values()].map(({ level }) => level)).toEqual([2, 2])
  expect(listImports(workspace, 1)).toMatchObject([{ measurements: 2 }])
  undoImport(context, { importId: 2 })
  expect(['measurements', 'labels'].map(count)).toEqual([0, 0])
})

test('the rows that two logs share stay when the first is undone', async () => {
  const { run, context, measurements, count } = importer()
  const log = (...days) => [
    writeFile(
      'log.csv',
      ['Time,drive (mm/s)', ...days.map((day) => `2026-03-0${day} 10:00,${day}`)].join('\n'),
    ),
  ]
  await run({ paths: log(1, 2, 3) })
  await run({ paths: log(2, 3, 4) })
  expect(undoImport(context, { importId: 1 })).toMatchObject({ removed: 1, kept: 2 })
  expect(measurements().map(({ time }) => new Date(time).getDate())).toEqual([2, 3, 4])
  expect(undoImport(context, { importId: 2 }).removed).toBe(3)
  expect(['overall_values', 'value_batches'].map(count)).toEqual([0, 0])
})

test.each([
  [2, 3],
  [3, 2],
])('undoing imports %i and %i takes back the speed and rate that they gave', async (...order) => {
  const { run, workspace, context } = importer()
  const stating = (rateHz, rpm) =>
    run({ paths: recordings(1, { drive: 1 }), reading: { rateHz }, settings: { rpm } })
  const defaults = () => [lastImport(workspace, 1).reading.rateHz, getAsset(workspace, 1).rpm]
  await stating(12_000, 1480)
  await stating(12, 148)
  await stating(12, 148)
  undoImport(context, { importId: order[0] })
  expect(defaults()).toEqual([12, 148])
  expect(undoImport(context, { importId: order[1] }).sentences.join()).toMatch(/earlier .*speed/)
  expect(defaults()).toEqual([12_000, 1480])
})
