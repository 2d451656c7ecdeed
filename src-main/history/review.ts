import type { Workspace } from './workspace.ts'

/** The assets whose stored verdict is raised or in doubt. SQLite finds them sooner than parsing every verdict would. */
export const unsettledAssetIds = (workspace: Workspace) =>
  workspace
    .sql<number>(
      `SELECT asset_id FROM summaries JOIN assets ON id = asset_id
       WHERE kind = 'health' AND deleted_at IS NULL
         AND (content ->> '$.verdict.level' > 0 OR content ->> '$.verdict.isInDoubt')`,
    )
    .pluck()
    .all()

export const reviewedStamp = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<string>('SELECT stamp FROM reviewed_notices WHERE asset_id = ?')
    .pluck()
    .get(assetId)

/** Null takes the review back. */
export function storeReviewedStamp(workspace: Workspace, assetId: number, stamp: string | null) {
  if (stamp === null) workspace.sql('DELETE FROM reviewed_notices WHERE asset_id = ?').run(assetId)
  else workspace.sql('REPLACE INTO reviewed_notices VALUES (?, ?)').run(assetId, stamp)
}
