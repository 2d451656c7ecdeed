import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { getAsset } from '../../src-main/history/assets.ts'
import { writeBackup } from '../../src-main/history/backup.ts'
import { toBlob } from '../../src-main/history/blobs.ts'
import { eraseAsset } from '../../src-main/history/deleted-assets.ts'
import { loadFrame } from '../../src-main/history/frames.ts'
import { loadSpectrum, loadWaveform } from '../../src-main/history/measurements.ts'
import { findDamage } from '../../src-main/history/verify.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { exportWaveforms } from '../../src-main/workflows/export/export-waveforms.ts'
import { updateHealth } from '../../src-main/workflows/health/update.ts'
import { workList } from '../../src-main/workflows/health/work-list.ts'
import { undoImport } from '../../src-main/workflows/correct/undo-import.ts'
import { thinAll } from '../../src-main/workflows/monitor/thin.ts'
import { deleteAsset } from '../../src-main/workflows/plant/deletion.ts'
import { importer, thermalPng } from '../support/importing.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const reading = { rateHz: 12_000, frames: { kelvinPerCount: 0.01 } }
const backUp = (workspace, file) => writeBackup(workspace, file, () => {})

/** Six waveforms, a picture and a spectrum. */
async function filled() {
  const plant = importer()
  const folder = scratchFolder()
  const lines = Array.from({ length: 400 }, (_, at) => `${at},${0.01 + (at === 25 ? 2 : at / 1e5)}`)
  const paths = [
    ...[1, 2, 3, 4, 5, 6].map((at) => writeRecording(folder, `${at}.csv`, { drive: 0.5 })),
    writeFile('camera.png', thermalPng(40)),
    writeFile('lines.csv', ['Frequency (Hz),Velocity RMS (mm/s)', ...lines].join('\n')),
  ]
  const { rejected } = await plant.run({ paths, reading })
  expect(rejected).toEqual([])
  return plant
}

function zeroSome({ sql }, table, column, id) {
  const bytes = sql(`SELECT ${column} FROM ${table} WHERE rowid = ?`).pluck().get(id)
  sql(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`).run(bytes.fill(0, 400, 416), id)
}

const KINDS = [
  ['waveform', 'waveform_samples', 'samples', loadWaveform],
  ['picture', 'frame_pixels', 'pixels', loadFrame],
  ['spectrum', 'spectra', 'amplitudes', loadSpectrum],
]

test.each(KINDS)(
  'a damaged %s is refused, and costs no backup',
  async (noun, table, column, load) => {
    const { workspace } = await filled()
    const file = join(scratchFolder(), 'plant.mwbackup')
    expect((await backUp(workspace, file)).damage).toEqual([])
    const good = readFileSync(file)

    zeroSome(workspace, table, column, 1)
    const named = new RegExp(`stored ${noun} of .* on "pump" \\(.*(csv|png).* is damaged`)
    expect(() => load(workspace, 1)).toThrow(named)
    await expect(backUp(workspace, file)).rejects.toThrow(/is damaged.*left as it is/)
    expect(readFileSync(file).equals(good)).toBe(true)
    expect(readdirSync(join(file, '..'))).toEqual(['plant.mwbackup'])
    expect((await backUp(workspace, `${file}2`)).damage).toEqual([expect.stringMatching(named)])
  },
)

test('a damaged waveform or spectrum is not graded, and no part of an export is left', async () => {
  const { workspace, context } = await filled()
  zeroSome(workspace, 'waveform_samples', 'samples', 6)
  zeroSome(workspace, 'spectra', 'amplitudes', 1)
  for (const table of ['waveform_indicators', 'grades', 'verdicts', 'checkpoints', 'summaries']) {
    workspace.sql(`DELETE FROM ${table}`).run()
  }
  await updateHealth(context, { assetIds: [1] })
  const problems = workspace.sql('SELECT problem FROM grades WHERE problem NOT NULL').pluck().all()
  expect(problems).toEqual(['damaged', 'damaged'])
  const failed = workList(workspace, [getAsset(workspace, 1)], {})
  expect(JSON.stringify(failed)).toContain('Check the disk')

  const folder = scratchFolder()
  expect(() => exportWaveforms(context, { assetId: 1, format: 'wav', folder })).toThrow(/6.csv/)
  expect(readdirSync(folder)).toEqual([])
})

test('samples that were converted, or are all alike, are not taken for damaged', async () => {
  const { workspace, run } = importer()
  const column = (unit, valueAt) =>
    [`drive (${unit})`, ...Array.from({ length: 4096 }, (_, at) => valueAt(at))].join('\n')
  const paths = [
    writeFile('1.csv', column('g', Math.sin)),
    writeFile('2.csv', column('m/s²', Math.cos)),
    writeFile(
      '3.csv',
      column('g', () => 0),
    ),
  ]
  expect((await run({ paths, reading })).imported).toBe(3)
  expect(findDamage(workspace, () => {})).toEqual([])
})

test('a database with a page of zeros is not backed up', async () => {
  const { workspace, context } = await filled()
  workspace.emptyLog()
  const page = workspace
    .sql("SELECT rootpage FROM sqlite_schema WHERE name = 'sensors'")
    .pluck()
    .get()
  const path = join(workspace.folder, 'millwright.db')
  workspace.close()
  writeFileSync(path, readFileSync(path).fill(0, (page - 1) * 16_384, page * 16_384))
  context.workspace = openWorkspace(workspace.folder)
  const folder = scratchFolder()
  await expect(backUp(context.workspace, join(folder, 'a'))).rejects.toThrow(
    /no backup was written/,
  )
  expect(readdirSync(folder)).toEqual([])
  context.workspace.close()
})

const REMOVALS = {
  'removing for good'({ workspace }) {
    deleteAsset(workspace, 1)
    eraseAsset(workspace, 1, () => {})
  },
  'undoing an import': ({ context }) => undoImport(context, { importId: 1 }),
  async thinning({ workspace, context }) {
    workspace.sql('UPDATE measurements SET time = 1e12 + id').run()
    await thinAll(context, { assetId: 1, thinning: { afterDays: 1, keepEveryHours: 24 } })
  },
}

test.each(Object.keys(REMOVALS))('%s leaves no samples in any file', async (removal) => {
  const plant = await filled()
  const { workspace } = plant
  const stretches = [2, 3, 4, 5, 6].flatMap((id) => {
    const bytes = toBlob(loadWaveform(workspace, id).samples)
    return [0, 0.3, 0.6, 0.9].map((share) => bytes.subarray(share * bytes.length).subarray(0, 32))
  })
  // In another process, since closing a file that this one has locked would lift its locks.
  const foundIn = (...paths) => {
    const bytes = execFileSync('cat', paths.filter(existsSync), { maxBuffer: 1e9 })
    return stretches.filter((stretch) => bytes.includes(stretch)).length
  }
  const files = ['', '-wal'].map((suffix) => join(workspace.folder, `millwright.db${suffix}`))
  expect(foundIn(...files)).toBeGreaterThan(15)

  await REMOVALS[removal](plant)
  const { file } = await backUp(workspace, join(scratchFolder(), 'plant.mwbackup'))
  expect(foundIn(...files, file)).toBe(0)
})
