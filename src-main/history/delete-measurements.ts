import { forgetInClusterings } from './mend-clusterings.ts'
import { forgetAssessments, HAS_WAVEFORMS } from './pairing.ts'
import { replaceSpeed, speedOriginOf } from './speeds.ts'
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
    for (const id of new Set(records.map(({ measurementId }) => measurementId))) {
      if (workspace.sql('SELECT 1 FROM measurements WHERE id = ?').get(id))
        mendRemainder(workspace, id)
    }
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
export function deleteUnusedSensors(workspace: Workspace, deleted: RecordKey[]): void {
  workspace
    .sql(
      `DELETE FROM sensors WHERE id IN ${LISTED}
       AND NOT EXISTS (SELECT 1 FROM waveforms WHERE sensor_id = sensors.id)
       AND NOT EXISTS (SELECT 1 FROM frames WHERE sensor_id = sensors.id)`,
    )
    .run(JSON.stringify([...new Set(deleted.map(({ sensorId }) => sensorId))]))
}

/** Forgets what was worked out from records that a measurement has lost. */
function mendRemainder(workspace: Workspace, id: number): void {
  forgetAssessments(workspace, id)
  workspace.sql('DELETE FROM diagnoses WHERE measurement_id = ?').run(id)
  if (speedOriginOf(workspace, id) === 'tachometer') replaceSpeed(workspace, id, null, null)
  // A frame that was paired with waveforms goes by its own time and file again.
  workspace
    .sql(
      `UPDATE measurements AS m SET time = f.time, file = f.file FROM frames f
       WHERE m.id = ? AND f.measurement_id = m.id AND f.time NOT NULL AND NOT ${HAS_WAVEFORMS}`,
    )
    .run(id)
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
