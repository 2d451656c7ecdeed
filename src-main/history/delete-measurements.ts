import { forgetInClusterings } from './mend-clusterings.ts'
import type { Workspace } from './workspace.ts'

/** One sensor's waveform or frame in one measurement. */
export interface RecordKey {
  measurementId: number
  sensorId: number
}

const LISTED = '(SELECT value FROM json_each(?))'
const LISTED_KEYS =
  "(measurement_id, sensor_id) IN (SELECT value ->> 'measurementId', value ->> 'sensorId' FROM json_each(?))"

/**
 * Removes measurements of an asset with everything that hangs on them. Ids are used again, so
 * nothing may keep one: a table not named here must refer to them with ON DELETE CASCADE.
 */
export function deleteMeasurements(workspace: Workspace, assetId: number, ids: number[]): void {
  const list = JSON.stringify(ids)
  workspace.transaction(() => {
    forgetInClusterings(workspace, assetId, new Set(ids))
    deleteWaveformsAndFrames(workspace, `measurement_id IN ${LISTED}`, list)
    for (const table of ['assessments', 'labels', 'label_history']) {
      workspace.sql(`DELETE FROM ${table} WHERE measurement_id IN ${LISTED}`).run(list)
    }
    workspace.sql(`DELETE FROM measurements WHERE id IN ${LISTED}`).run(list)
    workspace
      .sql(
        `DELETE FROM label_changes WHERE asset_id = ? AND clustering IS NULL
         AND NOT EXISTS (SELECT 1 FROM label_history WHERE change_id = label_changes.id)`,
      )
      .run(assetId)
  })
}

/** Removes waveforms and frames, and the measurements that held nothing else. */
export function deleteRecords(workspace: Workspace, assetId: number, records: RecordKey[]): void {
  const list = JSON.stringify(records)
  workspace.transaction(() => {
    deleteMeasurements(workspace, assetId, emptiedBy(workspace, records))
    deleteWaveformsAndFrames(workspace, LISTED_KEYS, list)
    workspace.sql(`DELETE FROM imported_records WHERE ${LISTED_KEYS}`).run(list)
    // An answer that drew on them is out of date.
    workspace
      .sql(`DELETE FROM assessments WHERE measurement_id IN ${LISTED}`)
      .run(JSON.stringify(records.map(({ measurementId }) => measurementId)))
  })
}

/** The ids of the measurements that hold nothing but some of these. */
export function emptiedBy(workspace: Workspace, records: RecordKey[]): number[] {
  const countHeld = workspace.sql<{ held: number }>(
    `SELECT (SELECT count(*) FROM waveforms WHERE measurement_id = @id)
          + (SELECT count(*) FROM frames WHERE measurement_id = @id) AS held`,
  )
  return [...Map.groupBy(records, ({ measurementId }) => measurementId)]
    .filter(([id, listed]) => countHeld.get({ id })!.held <= listed.length)
    .map(([id]) => id)
}

/** An unused sensor would hold on to its unit, which may be the very mistake that was removed. */
export function deleteUnusedSensors(workspace: Workspace, sensorIds: number[]): void {
  workspace
    .sql(
      `DELETE FROM sensors WHERE id IN ${LISTED}
       AND NOT EXISTS (SELECT 1 FROM waveforms WHERE sensor_id = sensors.id)
       AND NOT EXISTS (SELECT 1 FROM frames WHERE sensor_id = sensors.id)`,
    )
    .run(JSON.stringify(sensorIds))
}

function deleteWaveformsAndFrames(workspace: Workspace, condition: string, list: string): void {
  const waveforms = `waveform_id IN (SELECT id FROM waveforms WHERE ${condition})`
  for (const table of ['feature_cache', 'waveform_samples']) {
    workspace.sql(`DELETE FROM ${table} WHERE ${waveforms}`).run(list)
  }
  for (const table of ['waveforms', 'frames']) {
    workspace.sql(`DELETE FROM ${table} WHERE ${condition}`).run(list)
  }
}
