import type { Clustering } from '../learning/clustering/clustering.ts'
import { listMeasurements } from './measurements.ts'
import { parseClustering } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

const OUT_OF_DATE = 'Some of the measurements that were clustered have been removed. Cluster again.'

/** Takes measurements that are about to go out of every clustering that undoing could bring back. */
export function forgetInClusterings(
  workspace: Workspace,
  assetId: number,
  gone: Set<number>,
): void {
  const changes = workspace
    .sql<{ id: number }>('SELECT id FROM label_changes WHERE asset_id = ? AND clustering NOT NULL')
    .all(assetId)
  if (changes.length === 0 || gone.size === 0) return
  const order = listMeasurements(workspace, assetId).map(({ id }) => id)
  for (const { id } of changes) {
    const { text } = workspace
      .sql<{ text: string }>('SELECT clustering AS text FROM label_changes WHERE id = ?')
      .get(id)!
    const mended = without(parseClustering(text, assetId), gone, order)
    workspace
      .sql('UPDATE label_changes SET clustering = ? WHERE id = ?')
      .run(mended.scores.length > 0 ? JSON.stringify(mended) : null, id)
  }
}

/** Removes every clustering of an asset, with the levels that came of it. */
export function clearClusterings(workspace: Workspace, assetId: number): void {
  const origins = "origin IN ('clustering', 'boundary')"
  const own = 'measurement_id IN (SELECT id FROM measurements WHERE asset_id = ?)'
  for (const table of ['labels', 'label_history']) {
    workspace.sql(`DELETE FROM ${table} WHERE ${origins} AND ${own}`).run(assetId)
  }
  workspace.sql(`DELETE FROM label_changes WHERE ${origins} AND asset_id = ?`).run(assetId)
}

/** `order` is the ids of all the asset's measurements, in time order. */
function without(clustering: Clustering, gone: Set<number>, order: number[]): Clustering {
  const { baseline, notes } = clustering
  const scores = clustering.scores.filter(([id]) => !gone.has(id))
  const ends = [baseline?.fromId, baseline?.toId].map((end) => order.indexOf(end ?? -1))
  const period = order.slice(Math.min(...ends), Math.max(...ends) + 1).filter((id) => !gone.has(id))
  return {
    ...clustering,
    scores,
    knocks: clustering.knocks.filter((id) => !gone.has(id)),
    baseline:
      baseline && period.length > 0
        ? { ...baseline, fromId: period[0], toId: period.at(-1)! }
        : null,
    notes: scores.length < clustering.scores.length ? [...new Set([...notes, OUT_OF_DATE])] : notes,
  }
}
