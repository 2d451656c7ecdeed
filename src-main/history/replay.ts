import type { Capture } from '../vocabulary.ts'
import { framesOfMeasurement, loadFrame } from './frames.ts'
import { getMeasurement, loadWaveform } from './measurements.ts'
import type { Workspace } from './workspace.ts'

/** All that a measurement still holds, or null if it has been removed. */
export function loadCapture(workspace: Workspace, id: number): Capture | null {
  if (!workspace.sql('SELECT 1 FROM measurements WHERE id = ?').get(id)) return null
  const { time, rpm, load } = getMeasurement(workspace, id)
  const waveforms = workspace
    .sql<{ id: number }>(
      `SELECT id FROM waveforms w WHERE measurement_id = ?
       AND EXISTS (SELECT 1 FROM waveform_samples s WHERE s.rowid = w.id)`,
    )
    .all(id)
    .map((row) => loadWaveform(workspace, row.id))
  const frames = framesOfMeasurement(workspace, id).map((row) => loadFrame(workspace, row.id))
  return { time, rpm, load, waveforms, frames }
}

/** The files that an asset's measurements came from. */
export function storedFiles(workspace: Workspace, assetId: number): Set<string> {
  const rows = workspace
    .sql<{ file: string }>('SELECT file FROM measurements WHERE asset_id = ? AND file IS NOT NULL')
    .all(assetId)
  return new Set(rows.map(({ file }) => file))
}
