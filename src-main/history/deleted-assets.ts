import { rmSync } from 'node:fs'
import { UserError } from '../user-error.ts'
import { deleteMeasurements } from './delete-measurements.ts'
import { modelPath } from './models.ts'
import { deleteEmptyAsset } from './revert-import.ts'
import type { Workspace } from './workspace.ts'

export interface DeletedAsset {
  id: number
  name: string
  deletedAt: number
  measurements: number
  /** Removing it for good was begun, so it cannot come back. */
  removing: boolean
}

/** Measurements in one transaction: few enough not to hold up a recording of another asset. */
const BATCH = 200

/** The latest first. */
export const listDeleted = (workspace: Workspace): DeletedAsset[] =>
  workspace
    .sql<DeletedAsset>(
      `SELECT id, deleted_name AS name, deleted_at AS deletedAt, measurement_count AS measurements,
         removing
       FROM assets WHERE deleted_at NOT NULL ORDER BY deleted_at DESC, id DESC`,
    )
    .all()
    .map((row) => ({ ...row, removing: Boolean(row.removing) }))

export function getDeleted(workspace: Workspace, id: number): DeletedAsset {
  const found = listDeleted(workspace).find((asset) => asset.id === id)
  if (!found) throw new UserError('That asset is not among the deleted.', 'Choose one that is.')
  return found
}

/** Its name is freed by one that holds a control character, as no user's may. */
export function hideAsset(workspace: Workspace, id: number): void {
  workspace
    .sql(
      `UPDATE assets SET deleted_at = ?, deleted_name = name, name = char(1) || id
       WHERE id = ? AND deleted_at IS NULL`,
    )
    .run(Date.now(), id)
}

export function unhideAsset(workspace: Workspace, id: number, name: string): void {
  workspace
    .sql('UPDATE assets SET deleted_at = NULL, deleted_name = NULL, name = ? WHERE id = ?')
    .run(name, id)
}

/** Removes a deleted asset with all that it holds. If it is interrupted, it can be run again. */
export function eraseAsset(workspace: Workspace, id: number, onProgress: (share: number) => void) {
  const { measurements } = workspace.transaction(() => {
    const asset = getDeleted(workspace, id)
    workspace.sql('UPDATE assets SET removing = 1 WHERE id = ?').run(id)
    // Otherwise each batch would mend them.
    workspace.sql('UPDATE label_changes SET clustering = NULL WHERE asset_id = ?').run(id)
    return asset
  })
  const next = workspace
    .sql<number>(`SELECT id FROM measurements WHERE asset_id = ? LIMIT ${BATCH}`)
    .pluck()
  for (let done = 0, ids = next.all(id); ids.length > 0; done += BATCH, ids = next.all(id)) {
    onProgress(done / measurements)
    deleteMeasurements(workspace, id, ids)
  }
  const unused = workspace.transaction(() => {
    const digests = deleteRuns(workspace, id)
    deleteEmptyAsset(workspace, id)
    return digests
  })
  for (const digest of unused) rmSync(modelPath(workspace, digest), { force: true })
  workspace.emptyLog()
}

/** Gives the model files that nothing names any longer. */
function deleteRuns(workspace: Workspace, assetId: number): string[] {
  const runs = 'SELECT id FROM runs WHERE asset_id = @assetId'
  const models = `SELECT id FROM models WHERE run_id IN (${runs})`
  const digests = workspace
    .sql<string>(
      `SELECT digest FROM models WHERE run_id IN (${runs})
       EXCEPT SELECT digest FROM models WHERE run_id NOT IN (${runs})`,
    )
    .pluck()
    .all({ assetId })
  for (const statement of [
    `DELETE FROM active_models WHERE asset_id = @assetId OR model_id IN (${models})`,
    `DELETE FROM assessments WHERE model_id IN (${models})`,
    `DELETE FROM models WHERE run_id IN (${runs})`,
    'DELETE FROM runs WHERE asset_id = @assetId',
  ]) {
    workspace.sql(statement).run({ assetId })
  }
  return digests
}
