import type { Workspace } from './workspace.ts'

/** The most measurements that one of the asset's active models has not answered for. */
export const countUnassessed = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<{ waiting: number }>(
      `SELECT coalesce(max((
         SELECT count(*) FROM measurements m WHERE m.asset_id = a.asset_id AND NOT EXISTS (
           SELECT 1 FROM assessments WHERE model_id = a.model_id AND measurement_id = m.id)
       )), 0) AS waiting FROM active_models a WHERE asset_id = ?`,
    )
    .get(assetId)!.waiting
