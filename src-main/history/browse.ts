import type { Workspace } from './workspace.ts'

/** In the order of `listMeasurements`, but quick enough for every step through a long history. */
export function measurementIds(workspace: Workspace, assetId: number): number[] {
  const hasUndated = workspace
    .sql('SELECT 1 FROM measurements WHERE asset_id = ? AND time IS NULL')
    .get(assetId)
  // Dated ones alone are read in the index's own order.
  const order = hasUndated
    ? 'coalesce(time, max(time) OVER (ORDER BY coalesce(sequence, id))), coalesce(sequence, id)'
    : 'time'
  return workspace
    .sql<number>(`SELECT id FROM measurements WHERE asset_id = ? ORDER BY ${order}, id`)
    .pluck()
    .all(assetId)
}

export interface Title {
  id: number
  time: number | null
  spaced: boolean
  file: string | null
  rpm: number | null
}

export function titleOf(workspace: Workspace, id: number): Title {
  const row = workspace
    .sql<Omit<Title, 'spaced'> & { spaced: number }>(
      'SELECT id, time, spaced, file, rpm FROM measurements WHERE id = ?',
    )
    .get(id)!
  return { ...row, spaced: row.spaced === 1 }
}

/** The measurement's record from that sensor, if it still has its samples. */
export function keptRecord(workspace: Workspace, measurementId: number, sensor: string) {
  return workspace
    .sql<{ rms: number; flaw: string | null; sampleCount: number }>(
      `SELECT w.rms, w.flaw, w.sample_count AS sampleCount
       FROM waveforms w JOIN sensors s ON s.id = w.sensor_id
       WHERE w.measurement_id = ? AND s.name = ?
         AND EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = w.id)`,
    )
    .get(measurementId, sensor)
}

export const measurementsWithSpectrum = (workspace: Workspace, assetId: number, sensor: string) =>
  workspace
    .sql<number>(
      `SELECT measurement_id FROM sensors s JOIN spectra ON sensor_id = s.id
       WHERE s.asset_id = ? AND s.name = ?`,
    )
    .pluck()
    .all(assetId, sensor)

/** The ids of the measurements that have a `keptRecord` from that sensor. */
export function measurementsKeeping(workspace: Workspace, assetId: number, sensor: string) {
  const ids = workspace.sql<number>(
    `SELECT measurement_id FROM sensors s JOIN waveforms w ON w.sensor_id = s.id
     WHERE s.asset_id = ? AND s.name = ?
       AND EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = w.id)`,
  )
  return new Set(ids.pluck().all(assetId, sensor))
}
