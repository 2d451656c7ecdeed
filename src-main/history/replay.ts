import type { Capture } from '../vocabulary.ts'
import { framesOfMeasurement, loadFrame } from './frames.ts'
import { getMeasurement, loadSpectrum, loadWaveform, otherReadingsOf } from './measurements.ts'
import type { Workspace } from './workspace.ts'

/** All that a measurement still holds, or null if it has been removed. */
export function loadCapture(workspace: Workspace, id: number): Capture | null {
  if (!workspace.sql('SELECT 1 FROM measurements WHERE id = ?').get(id)) return null
  const { time, rpm, load, driveHz } = getMeasurement(workspace, id)
  const waveforms = workspace
    .sql<{ id: number }>(
      `SELECT id FROM waveforms w WHERE measurement_id = ?
       AND EXISTS (SELECT 1 FROM waveform_samples s WHERE s.rowid = w.id)`,
    )
    .all(id)
    .map((row) => loadWaveform(workspace, row.id))
  const frames = framesOfMeasurement(workspace, id).map((row) => loadFrame(workspace, row.id))
  const others = otherReadingsOf(workspace, id)
  const values = others.values.map(({ sensor, kind, unit, indicator, value }) => ({
    sensor,
    kind,
    unit,
    value,
    isPeak: indicator === 'impacts',
  }))
  const spectra = others.spectra.map((spectrum) => loadSpectrum(workspace, spectrum.id))
  return { time, rpm, load, driveHz, waveforms, frames, values, spectra }
}

/** The times at which values from one file were stored singly, as a watched log's rows are. */
export const storedRowTimes = (workspace: Workspace, assetId: number, file: string) =>
  workspace
    .sql<number>(
      `SELECT first_time FROM value_batches INDEXED BY value_batches_by_file
       WHERE asset_id = ? AND file = ? AND first_time = last_time ORDER BY first_time`,
    )
    .pluck()
    .all(assetId, file)

/** The files that an asset's readings came from. */
export function storedFiles(workspace: Workspace, assetId: number): Set<string> {
  const ofSensors = ['waveforms', 'spectra', 'frames'].map(
    (table) =>
      `SELECT file FROM sensors s JOIN ${table} ON sensor_id = s.id WHERE asset_id = @assetId`,
  )
  const rows = workspace
    .sql<string>(
      `SELECT file FROM (
         SELECT file FROM measurements WHERE asset_id = @assetId
         UNION SELECT file FROM value_batches WHERE asset_id = @assetId
         UNION ${ofSensors.join(' UNION ')}
       ) WHERE file NOT NULL`,
    )
    .pluck()
    .all({ assetId })
  return new Set(rows)
}
