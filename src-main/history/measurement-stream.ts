import type { Workspace } from './workspace.ts'

/** How one unflawed waveform was recorded, and how loud it is. */
export type StateRow = [
  id: number,
  time: number | null,
  rpm: number | null,
  load: number | null,
  sensorId: number,
  rateHz: number,
  rms: number,
]

/**
 * A row for each such waveform of the measurements after `afterId` that are not excluded, in the
 * order of storing. Only one is in memory at a time.
 */
export function statesAfter(workspace: Workspace, assetId: number, afterId: number) {
  // The asset's index finds a whole history fastest, and the table's own order the newest few.
  const own =
    afterId === 0 ? 'm.id IN (SELECT id FROM measurements WHERE asset_id = ?)' : 'asset_id = ?'
  return workspace
    .sql<StateRow>(
      `SELECT m.id, m.time, m.rpm, m.load, sensor_id, rate_hz, rms
       FROM measurements m NOT INDEXED CROSS JOIN waveforms w ON w.measurement_id = m.id
       WHERE m.id > ? AND ${own} AND flaw IS NULL
         AND NOT EXISTS (SELECT 1 FROM labels WHERE measurement_id = m.id AND field = 'excluded')
       ORDER BY m.id`,
    )
    .raw()
    .iterate(afterId, assetId)
}

/** It changes whenever a label or the baseline does. */
export const labelRevision = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<{ revision: string }>(
      `SELECT count(*) || ' ' || total(id) AS revision FROM label_changes
       WHERE asset_id = ? AND NOT undone`,
    )
    .get(assetId)!.revision

/** The id of a sensor's latest measurement. */
export const latestWith = (workspace: Workspace, assetId: number, sensor: string) =>
  workspace
    .sql<{ id: number }>(
      `SELECT measurement_id AS id FROM waveforms
       WHERE sensor_id = (SELECT id FROM sensors WHERE asset_id = ? AND name = ?)
       ORDER BY waveforms.id DESC LIMIT 1`,
    )
    .get(assetId, sensor)?.id
