import { UserError } from '../user-error.ts'
import type { Case, CaseEnding } from '../vocabulary.ts'
import { activeAlarms, endAlarm } from './alarms.ts'
import type { Workspace } from './workspace.ts'

export interface StoredCase extends Case {
  sensorId: number | null
  /** The places in time order that its readings span. */
  from: number
  until: number | null
}

const selectCases = (workspace: Workspace, clause: string, value: number) =>
  workspace
    .sql<StoredCase>(
      `SELECT number, c.asset_id AS assetId, c.kind, s.name AS sensor, sensor_id AS sensorId, fault,
         cause, level, since, iif(ending IS NULL, 'open', 'closed') AS status, opened_at AS openedAt,
         due_by AS dueBy, closed_at AS closedAt, ending, from_place AS "from", until_place AS until
       FROM cases c LEFT JOIN sensors s ON s.id = sensor_id WHERE ${clause} ORDER BY number`,
    )
    .all(value)

/** Oldest first. */
export const listCases = (workspace: Workspace, assetId: number) =>
  selectCases(workspace, 'c.asset_id = ?', assetId)

export function getCase(workspace: Workspace, number: number): StoredCase {
  const [found] = selectCases(workspace, 'number = ?', number)
  if (found) return found
  throw new UserError(`There is no case ${number}.`, 'Choose one from the list of cases.')
}

export type CaseFacts = Omit<StoredCase, 'number' | 'sensor' | 'status'>

/** Without a number it is a new one. Gives its number. */
export function storeCase(workspace: Workspace, number: number | null, facts: CaseFacts): number {
  return workspace
    .sql<number>(
      `INSERT INTO cases VALUES (?, @assetId, @kind, @sensorId, @fault, @cause, @level, @since,
         @openedAt, @dueBy, @closedAt, @ending, @from, @until)
       ON CONFLICT DO UPDATE SET (sensor_id, fault, cause, level, since, opened_at, due_by,
         closed_at, ending, from_place, until_place) = (@sensorId, @fault, @cause, @level, @since,
         @openedAt, @dueBy, @closedAt, @ending, @from, @until)
       RETURNING number`,
    )
    .pluck()
    .get(number, facts)!
}

export function endCase(workspace: Workspace, number: number, ending: CaseEnding): void {
  workspace
    .sql('UPDATE cases SET ending = ?, closed_at = coalesce(closed_at, ?) WHERE number = ?')
    .run(ending, Date.now(), number)
}

/**
 * For when readings prove to have been mistaken. The next grading then dates the cases and raises
 * their alarms anew, so the caller must also change something that grading reads.
 */
export function withdrawNotices(workspace: Workspace, assetId: number): void {
  for (const { id } of activeAlarms(workspace, assetId)) {
    endAlarm(workspace, id, Date.now(), 'withdrawn')
  }
  workspace
    .sql(
      `UPDATE cases SET since = NULL, opened_at = NULL
       WHERE asset_id = ? AND coalesce(ending, 'recovered') IN ('recovered', 'repaired')`,
    )
    .run(assetId)
}
