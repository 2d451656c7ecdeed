import manifest from '../../../package.json' with { type: 'json' }
import { ENGINE_VERSION } from '../../health/asset-state.ts'
import { RULES_VERSION } from '../../health/diagnosis/settings.ts'
import type { Workspace } from '../workspace.ts'

/** The verdict, and what each view of a long history shows. */
export type SummaryKind = 'health' | 'sheet' | 'answers' | 'readiness' | 'timeline'

/** Of all that makes the stored results. */
export const VERSION = `${manifest.version} ${RULES_VERSION} ${ENGINE_VERSION}`

/**
 * The database's triggers set `changedFrom` at any change. Grading takes that mark, and moves the
 * `revision` on with each part that it stores.
 */
export const progressOf = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<{ revision: number; changedFrom: number | null }>(
      'SELECT revision, changed_from AS changedFrom FROM assets WHERE id = ?',
    )
    .get(assetId)

/** Null while something has changed that grading has not taken up. */
export function revisionOf(workspace: Workspace, assetId: number): number | null {
  const progress = progressOf(workspace, assetId)
  return progress?.changedFrom === null ? progress.revision : null
}

/** Gives the new revision. */
export function revise(workspace: Workspace, assetId: number, { takeMark = false } = {}): number {
  // Random, so that neither a restored backup nor an id that is used again can repeat one.
  return workspace
    .sql<number>(
      `UPDATE assets SET revision = random() >> 12, changed_from = iif(?, NULL, changed_from)
       WHERE id = ? RETURNING revision`,
    )
    .pluck()
    .get(Number(takeMark), assetId)!
}

/** For a change that no trigger sees, and that leaves the readings' grades as they are. */
export function markChanged(workspace: Workspace, assetId: number): void {
  workspace
    .sql('UPDATE assets SET changed_from = coalesce(changed_from, 1e18) WHERE id = ?')
    .run(assetId)
}

/** `content` is JSON. It is `current` unless the asset has changed since. */
export function readSummary(workspace: Workspace, assetId: number, kind: SummaryKind) {
  const row = workspace
    .sql<{ content: string; revision: number }>(
      `SELECT content, revision FROM summaries WHERE asset_id = ? AND kind = ? AND version = ?`,
    )
    .get(assetId, kind, VERSION)
  return row && { ...row, current: row.revision === revisionOf(workspace, assetId) }
}

export function storeSummary(
  workspace: Workspace,
  assetId: number,
  kind: SummaryKind,
  { revision, content }: { revision: number; content: unknown },
): void {
  workspace
    .sql('REPLACE INTO summaries SELECT id, ?, ?, ?, ? FROM assets WHERE id = ?')
    .run(kind, revision, VERSION, JSON.stringify(content), assetId)
}

const IS_OUTDATED = `deleted_at IS NULL AND (changed_from NOT NULL OR NOT EXISTS (
  SELECT 1 FROM summaries
  WHERE asset_id = a.id AND kind = 'health' AND revision = a.revision AND version = ?))`

export const isOutdated = (workspace: Workspace, assetId: number) =>
  workspace.sql(`SELECT 1 FROM assets a WHERE ${IS_OUTDATED} AND id = ?`).get(VERSION, assetId) !==
  undefined

/** The quickest to grade first. */
export const outdatedAssets = (workspace: Workspace) =>
  workspace
    .sql<number>(`SELECT id FROM assets a WHERE ${IS_OUTDATED} ORDER BY measurement_count`)
    .pluck()
    .all(VERSION)
