import type { Gap } from '../vocabulary.ts'
import { spanValues, type Span } from './alarms.ts'
import { readMonitoring } from './monitoring.ts'
import type { Workspace } from './workspace.ts'

/** A gap that is saved again, as when it ends, replaces itself. */
export function saveGaps(workspace: Workspace, assetId: number, gaps: Gap[]): void {
  const insert = workspace.sql(
    'INSERT OR REPLACE INTO gaps VALUES (?, @since, @source, @until, @cause, @reason, @remedy)',
  )
  workspace.transaction(() => gaps.forEach((gap) => insert.run(assetId, gap)))
}

/** Those that a recorder left open when it was killed end when it was last known to be alive. */
export function endOpenGaps(workspace: Workspace, assetId: number): void {
  workspace
    .sql('UPDATE gaps SET until = max(since, ?) WHERE asset_id = ? AND until IS NULL')
    .run(readMonitoring(workspace, assetId, 'alive_at') ?? 0, assetId)
}

/** Whether the same has been said since `time`. */
export const isGapNoted = (workspace: Workspace, assetId: number, gap: Gap, time: number) =>
  workspace
    .sql('SELECT 1 FROM gaps WHERE asset_id = ? AND since >= ? AND source = ? AND reason = ?')
    .get(assetId, time, gap.source, gap.reason) !== undefined

/** Those that reach into the span, newest first. */
export const gapsBetween = (workspace: Workspace, assetId: number, span: Span = {}) =>
  workspace
    .sql<Gap>(
      `SELECT source, since, until, cause, reason, remedy FROM gaps
       WHERE asset_id = ? AND since <= @to AND coalesce(until, @to) >= @from
       ORDER BY since DESC LIMIT @most`,
    )
    .all(assetId, spanValues(span))
