import type { AssetState } from '../../health/asset-state.ts'
import type { Workspace } from '../workspace.ts'

/** The engine's state after the `count`th measurement in time order, as JSON. */
export interface Checkpoint {
  count: number
  place: number
  measurementId: number
  state: string
}

/** Late data is graded again from at most this many measurements before it. */
export const CHECKPOINT_EVERY = 1000

/** The latest at or before `place` that was made under `key`. A damaged one is passed over. */
export function readCheckpoint(workspace: Workspace, assetId: number, key: string, place: number) {
  const row = workspace
    .sql<Checkpoint>(
      `SELECT count, place, measurement_id AS measurementId, state FROM checkpoints
       WHERE asset_id = ? AND cache_key = ? AND place <= ? AND json_valid(state)
       ORDER BY count DESC LIMIT 1`,
    )
    .get(assetId, key, place)
  return row && { ...row, state: JSON.parse(row.state) as AssetState }
}

export function dropCheckpoints(workspace: Workspace, assetId: number, fromPlace: number): void {
  workspace
    .sql(
      `DELETE FROM checkpoints WHERE asset_id = @assetId AND count > coalesce((
         SELECT count FROM checkpoints WHERE asset_id = @assetId AND place < @fromPlace
         ORDER BY count DESC LIMIT 1), -1)`,
    )
    .run({ assetId, fromPlace })
}

/**
 * They replace all that came after the one that grading went on from. Besides the regular ones,
 * the last two stay: the latest measurement may still gain readings.
 */
export function storeCheckpoints(
  workspace: Workspace,
  assetId: number,
  { key, after, checkpoints }: { key: string; after: number; checkpoints: Checkpoint[] },
): void {
  workspace.sql('DELETE FROM checkpoints WHERE asset_id = ? AND count > ?').run(assetId, after)
  const insert = workspace.sql(
    'REPLACE INTO checkpoints VALUES (?, @count, @place, @measurementId, ?, @state)',
  )
  for (const checkpoint of checkpoints) insert.run(assetId, key, checkpoint)
  const last = checkpoints.at(-1)?.count ?? after
  workspace
    .sql(
      `DELETE FROM checkpoints WHERE asset_id = ? AND count >= ? AND count < ?
       AND count % ${CHECKPOINT_EVERY} != 0`,
    )
    .run(assetId, after - 1, last - 1)
}
