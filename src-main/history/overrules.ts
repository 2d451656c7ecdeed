import type { Overrule } from '../health/overrule.ts'
import { parseOverruleSeen } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

/** The one that stood at `time`, or with null stands now. Earlier ones are kept for the record. */
export function overruleAt(
  workspace: Workspace,
  assetId: number,
  time: number | null,
): Overrule | null {
  const row = workspace
    .sql<Omit<Overrule, 'seen'> & { seen: string }>(
      `SELECT level, note, time, after_id AS afterId, seen FROM overrules
       WHERE asset_id = ? AND time <= @time AND (withdrawn_at IS NULL OR withdrawn_at > @time)`,
    )
    .get(assetId, { time: time ?? Infinity })
  return row ? { ...row, seen: parseOverruleSeen(row.seen, assetId) } : null
}

/** Whether there was one. */
export const withdrawOverrule = (workspace: Workspace, assetId: number) =>
  workspace
    .sql('UPDATE overrules SET withdrawn_at = ? WHERE asset_id = ? AND withdrawn_at IS NULL')
    .run(Date.now(), assetId).changes > 0

export function storeOverrule(workspace: Workspace, assetId: number, overrule: Overrule): void {
  workspace.transaction(() => {
    withdrawOverrule(workspace, assetId)
    workspace
      .sql(
        `INSERT INTO overrules (asset_id, level, note, time, after_id, seen)
         VALUES (?, @level, @note, @time, @afterId, @seen)`,
      )
      .run(assetId, { ...overrule, seen: JSON.stringify(overrule.seen) })
  })
}
