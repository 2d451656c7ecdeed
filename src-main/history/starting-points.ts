import type { StartingPoint } from '../learning/training/starting-point.ts'
import { floatsFromBlob, toBlob } from './blobs.ts'
import type { Workspace } from './workspace.ts'

const LIKE_RUNS = `SELECT other.id FROM runs other JOIN runs own USING (asset_id, target)
  WHERE own.id = @runId`

/** The latest of this run's asset and target, if it was made on the same `premises`. */
export function readStartingPoint(workspace: Workspace, runId: number, premises: string) {
  const row = workspace
    .sql<{ runId: number; parts: string; weights: Buffer }>(
      `SELECT run_id AS runId, parts, weights FROM starting_points
       WHERE run_id IN (${LIKE_RUNS}) AND premises = @premises`,
    )
    .get({ runId, premises })
  if (!row) return null
  const parts = JSON.parse(row.parts) as StartingPoint['parts']
  return { runId: row.runId, parts, weights: floatsFromBlob(row.weights) }
}

/** Replaces that of the run's asset and target. */
export function saveStartingPoint(
  workspace: Workspace,
  runId: number,
  premises: string,
  { parts, weights }: StartingPoint,
): void {
  workspace.transaction(() => {
    workspace.sql(`DELETE FROM starting_points WHERE run_id IN (${LIKE_RUNS})`).run({ runId })
    workspace
      .sql('INSERT INTO starting_points VALUES (?, ?, ?, ?)')
      .run(runId, premises, JSON.stringify(parts), toBlob(weights))
  })
}
