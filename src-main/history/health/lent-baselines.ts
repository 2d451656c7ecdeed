import type { LentBaseline } from '../../health/twins.ts'
import type { Asset, Sensor } from '../assets.ts'
import type { Workspace } from '../workspace.ts'

/** More twins than this hardly move the middle one. */
const MOST_LENDERS = 7

/** What the asset's twins lend to the sensor: only those that rest on the most. */
export function borrowedBaselines(workspace: Workspace, asset: Asset, { name }: Sensor) {
  if (asset.twins === null) return []
  const rows = workspace
    .sql<{ asset: string; trust: number; content: string }>(
      `SELECT a.name AS asset, trust, content FROM assets a JOIN lent_baselines ON asset_id = a.id
       WHERE twins = ? AND simulated = ? AND a.id <> ? AND deleted_at IS NULL AND sensor = ?
         AND json_valid(content)
       ORDER BY trust DESC, a.id LIMIT ${MOST_LENDERS}`,
    )
    .all(asset.twins, Number(asset.simulated), asset.id, name)
  return rows
    .filter(({ trust }) => trust === rows[0].trust)
    .map(({ asset, content }) => ({ ...(JSON.parse(content) as LentBaseline), asset }))
}

/** `lent` is by sensor name. Where it differs from what is stored, the twins are marked as changed. */
export function storeLentBaselines(
  workspace: Workspace,
  assetId: number,
  lent: Map<string, LentBaseline>,
): void {
  workspace
    .sql(
      'DELETE FROM lent_baselines WHERE asset_id = ? AND sensor NOT IN (SELECT value FROM json_each(?))',
    )
    .run(assetId, JSON.stringify([...lent.keys()]))
  const store = workspace.sql(
    `INSERT INTO lent_baselines VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET trust = excluded.trust, content = excluded.content WHERE content <> excluded.content`,
  )
  for (const [sensor, one] of lent) store.run(assetId, sensor, one.trust, JSON.stringify(one))
}

/** These assets and their twins, whose verdicts rest on each other's readings. */
export const withTwins = (workspace: Workspace, assetIds: number[]) =>
  workspace
    .sql<number>(
      `WITH given AS (SELECT value AS id FROM json_each(?))
       SELECT id FROM given UNION SELECT id FROM assets
       WHERE deleted_at IS NULL AND twins IN (SELECT twins FROM assets JOIN given USING (id))`,
    )
    .pluck()
    .all(JSON.stringify(assetIds))
