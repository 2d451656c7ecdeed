import { statfsSync } from 'node:fs'
import type { Workspace } from './workspace.ts'

/** Enough measurements to tell how fast they come. */
const RECENT = 20

/** Rows, indexes, cached features and findings, for each waveform or frame. */
const OVERHEAD_BYTES = 8000

/** In bytes. `reusable` is room inside the database, which thinning has freed. */
export function diskSpace(workspace: Workspace) {
  const { bavail, bsize } = statfsSync(workspace.folder)
  const { used, reusable } = workspace
    .sql<{ used: number; reusable: number }>(
      `SELECT (page_count - freelist_count) * page_size AS used,
         freelist_count * page_size AS reusable
       FROM pragma_page_count, pragma_freelist_count, pragma_page_size`,
    )
    .get()!
  return { used, reusable, free: bavail * bsize }
}

/** The usual size of the asset's latest measurements, and how far apart they are. */
export function recentGrowth(workspace: Workspace, assetId: number) {
  return workspace
    .sql<{ bytes: number | null; seconds: number | null }>(
      `SELECT (max(time) - min(time)) / 1000.0 / (count(*) - 1) AS seconds, avg(
         (SELECT total(4 * sample_count + @extra) FROM waveforms WHERE measurement_id = m.id) +
         (SELECT total(2 * width * height + @extra) FROM frames WHERE measurement_id = m.id)) AS bytes
       FROM (SELECT id, time FROM measurements WHERE asset_id = @assetId
         ORDER BY time DESC LIMIT ${RECENT}) m`,
    )
    .get({ assetId, extra: OVERHEAD_BYTES })!
}
