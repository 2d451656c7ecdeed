import { READING_TABLES } from './readings.ts'
import type { Workspace } from './workspace.ts'

/**
 * The engineer's label vouches only for the readings that were there to be seen. A trigger marks each
 * one that is stored later; whoever moves or corrects a reading marks it here.
 */
export function markUnseen(workspace: Workspace, measurementId: number, sensorId?: number): void {
  for (const table of READING_TABLES) {
    workspace
      .sql(
        `UPDATE ${table} SET unseen = 1
         WHERE measurement_id = ? AND sensor_id = coalesce(?, sensor_id)`,
      )
      .run(measurementId, sensorId ?? null)
  }
}

export function markSeen(workspace: Workspace, measurementIds: number[]): void {
  const ids = JSON.stringify(measurementIds)
  for (const table of READING_TABLES) {
    workspace
      .sql(
        `UPDATE ${table} INDEXED BY unseen_${table} SET unseen = NULL
         WHERE unseen AND +measurement_id IN (SELECT value FROM json_each(?))`,
      )
      .run(ids)
  }
}

export const hasOwnLabel = (workspace: Workspace, measurementId: number) =>
  workspace
    .sql("SELECT 1 FROM labels WHERE measurement_id = ? AND origin = 'engineer'")
    .get(measurementId) !== undefined
