import { join } from 'node:path'
import fc from 'fast-check'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { save } from '../../src-main/cli/save.ts'
import { openFile } from '../../src-main/formats/file.ts'
import { readManifest } from '../../src-main/formats/manifest.ts'
import { writeCsv } from '../../src-main/formats/write-csv.ts'
import { readSheets } from '../../src-main/formats/xlsx/sheets.ts'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { currentLabels } from '../../src-main/history/labels.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { toXlsx } from '../../src-main/reports/xlsx.ts'
import { exportWorkbook } from '../../src-main/workflows/export/export-table.ts'
import { exportWaveforms } from '../../src-main/workflows/export/export-waveforms.ts'
import { correctLabels } from '../../src-main/workflows/label/label.ts'
import { read } from '../formats/checks.ts'
import { importer } from '../support/importing.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'

const HOSTILE = '=HYPERLINK("x"), <b>'

/** Two measurements, one undated, each with two rates and a unit that implies no kind. */
function filled() {
  const opened = importer()
  const { id } = ensureAsset(opened.workspace, '=pump', false)
  for (const [at, time] of [Date.UTC(2026, 2, 1, 10), null].entries()) {
    const wave = (length, pitch) =>
      Float32Array.from({ length }, (_, n) => 30 * Math.sin(pitch * n + at))
    const waveforms = [
      { sensor: HOSTILE, kind: 'vibration', unit: 'm/s²', rateHz: 25_600, samples: wave(512, 1) },
      {
        sensor: 'fan (top)',
        kind: 'vibration',
        unit: 'unknown',
        rateHz: 25_600,
        samples: wave(512, 2),
      },
      { sensor: 'mic', kind: 'sound', unit: 'V', rateHz: 1e5 / 3, samples: wave(300, 3) },
    ]
    const facts = { time, spaced: false, file: '+a.csv', rpm: 1497.5, load: -0.125, group: '@b' }
    storeMeasurement(opened.workspace, id, { ...facts, waveforms, frames: [] })
  }
  correctLabels(opened.workspace, id, [1], { field: 'condition', value: HOSTILE })
  return opened
}

test.each(['wav', 'csv'])('waveforms exported as %s import back the same', async (format) => {
  const { context, workspace, run, measurements, waveformsOf } = filled()
  const request = { assetId: 1, format, folder: scratchFolder() }
  expect(exportWaveforms(context, request)).toMatchObject({ measurements: 2, files: 4 })
  expect(() => exportWaveforms(context, request)).toThrow(/not empty/)
  const summary = await run({ manifest: join(request.folder, 'manifest.csv') })
  expect(summary).toMatchObject({ imported: 2, rejected: [] })
  const content = (assetId) =>
    measurements(assetId).map((one) => ({
      ...{ time: one.time, rpm: one.rpm, load: one.load, group: one.group },
      condition: currentLabels(workspace, assetId).get(one.id)?.condition,
      // A rate in text counts to 15 digits.
      waveforms: waveformsOf(one).map((waveform) => ({
        ...waveform,
        rateHz: waveform.rateHz.toPrecision(15),
      })),
    }))
  expect(content(2)).toEqual(content(1))
})

test('any samples come back exactly from CSV', async () => {
  const sample = fc.float({ min: -(2 ** 50), max: 2 ** 50, noNaN: true }).map((value) => value + 0)
  const rateHz = fc.integer({ min: 1, max: 10_000_000 }).map((tenths) => tenths / 10)
  const check = async (values, rateHz) => {
    const samples = Float32Array.from(values)
    const { channels } = await read(writeCsv([{ sensor: 'x', unit: 'g', rateHz, samples }]))
    expect(channels).toMatchObject([{ name: 'x', unit: 'g', rateHz, samples }])
  }
  await fc.assert(
    fc.asyncProperty(fc.array(sample, { minLength: 1, size: 'medium' }), rateHz, check),
  )
})

test("a workbook keeps users' text as text, and replaces only its own kind", async () => {
  const bytes = Buffer.from((await exportWorkbook(filled().context, { assetId: 1 })).xlsx, 'base64')
  const path = writeFile('table.xlsx', bytes)
  const [{ rows }] = readSheets(openFile(path))
  expect(Object.fromEntries(rows[0].map((name, at) => [name, rows[1][at]]))).toMatchObject({
    ...{ asset: '=pump', file: '+a.csv', time: '2026-03-01 10:00:00' },
    ...{ load: '-0.125', condition: HOSTILE },
  })
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).not.toMatch(/<f[ >]/)
  await save(path, bytes, 'Millwright workbook')
  await expect(
    save(writeFile('own.xlsx', 'PK\x03\x04 mine'), bytes, 'Millwright workbook'),
  ).rejects.toThrow(/left as it is/)
})

test('a manifest may be a workbook', async () => {
  const row = {
    File: 'a, b.csv',
    Time: new Date(Date.UTC(2026, 2, 1, 10)),
    Load: 0.125,
    RPM: 1.234,
  }
  const { rows } = await readManifest(writeFile('m.xlsx', await toXlsx('Files', [row])))
  expect(rows).toMatchObject([
    { file: 'a, b.csv', time: new Date(2026, 2, 1, 10).getTime(), load: 0.125, rpm: 1.234 },
  ])
})
