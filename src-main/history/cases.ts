import { UserError } from '../user-error.ts'
import type { Case, CaseEnding, CaseWork } from '../vocabulary.ts'
import { activeAlarms, endAlarm } from './alarms.ts'
import { PLACE } from './health/timeline.ts'
import type { Workspace } from './workspace.ts'

/** What follows the engine. */
export interface CaseFacts extends Omit<Case, 'number' | 'sensor' | 'status'> {
  sensorId: number | null
  /** The places in time order that its readings span. */
  from: number
  until: number | null
  /** The latest measurement while it was open. */
  lastId: number | null
  lastPlace: number | null
}

/** What the engineer's actions set. */
const WORK_COLUMNS = {
  progress: 'progress',
  diagnosis: 'diagnosis',
  recommendation: 'recommendation',
  workOrder: 'work_order',
  reviewedPlace: 'reviewed_place',
  cameBack: 'came_back',
  outcome: 'outcome',
  found: 'found',
  outcomeNote: 'outcome_note',
  labelChangeId: 'label_change_id',
  repairId: 'repair_id',
} as const

export interface StoredCase extends Case, CaseFacts, CaseWork {
  /** Tells it from the case of the same number in another workspace. */
  code: string
  /** How far its readings went when it was reviewed. */
  reviewedPlace: number | null
  /** The labels and the repair that its closing rests on. */
  labelChangeId: number | null
  repairId: number | null
  photographs: number
  /** The engineer has written on it, photographed it or closed it. */
  hasWork: boolean
}

const HAS_WORK = `(outcome NOT NULL OR EXISTS (SELECT 1 FROM case_log WHERE case_number = number)
  OR EXISTS (SELECT 1 FROM photographs WHERE case_number = number))`

/** A withdrawn case was no problem, unless the engineer has taken it up. */
const AWAITS_OUTCOME = `(c.kind = 'machine' AND ending NOT NULL AND outcome IS NULL
  AND (ending <> 'withdrawn' OR ${HAS_WORK}))`

const SELECT = `SELECT number, code, c.asset_id AS assetId, c.kind, s.name AS sensor,
    sensor_id AS sensorId, fault, cause, level, since, iif(ending IS NULL, 'open', 'closed') AS status,
    opened_at AS openedAt, due_by AS dueBy, closed_at AS closedAt, ending, from_place AS "from",
    until_place AS until, last_id AS lastId,
    coalesce((SELECT ${PLACE} FROM measurements WHERE id = last_id), last_place) AS lastPlace,
    ${Object.entries(WORK_COLUMNS).map(([key, column]) => `${column} AS ${key}`)},
    (SELECT count(*) FROM photographs WHERE case_number = number) AS photographs,
    ${HAS_WORK} AS hasWork, ${AWAITS_OUTCOME} AS awaitsOutcome
  FROM cases c LEFT JOIN sensors s ON s.id = sensor_id`

const selectCases = (workspace: Workspace, clause: string, value: number | string) =>
  workspace
    .sql<StoredCase>(`${SELECT} WHERE ${clause} ORDER BY number`)
    .all(value)
    .map((row): StoredCase => ({
      ...row,
      reviewed: row.reviewedPlace !== null,
      cameBack: Boolean(row.cameBack),
      hasWork: Boolean(row.hasWork),
      awaitsOutcome: Boolean(row.awaitsOutcome),
      awaitsCheck: row.ending === 'repaired' && row.until === null,
    }))

/** Of one asset or of several, oldest first. */
export const listCases = (workspace: Workspace, assetIds: number | number[]) =>
  selectCases(
    workspace,
    'c.asset_id IN (SELECT value FROM json_each(?))',
    JSON.stringify([assetIds].flat()),
  )

const OF_PRESENT_ASSET = '(SELECT deleted_at FROM assets WHERE id = c.asset_id) IS NULL'

export function getCase(workspace: Workspace, number: number): StoredCase {
  const [found] = selectCases(workspace, `number = ? AND ${OF_PRESENT_ASSET}`, number)
  if (found) return found
  throw new UserError(`There is no case ${number}.`, 'Choose one from the list of cases.')
}

/** How the work list names a case, so that it is told from another workspace's of that number. */
export const referenceOf = ({ number, code }: StoredCase) => `MW${number}-${code}`

/** For the whole plant, as last graded. */
export const countCases = (workspace: Workspace) =>
  workspace
    .sql<{ open: number; toReview: number; awaitingOutcome: number }>(
      `SELECT count(*) FILTER (WHERE ending IS NULL) AS open,
         count(*) FILTER (WHERE ending IS NULL AND reviewed_place IS NULL) AS toReview,
         count(*) FILTER (WHERE ${AWAITS_OUTCOME}) AS awaitingOutcome
       FROM cases c WHERE ${OF_PRESENT_ASSET}`,
    )
    .get()!

/** Without a number it is a new one. Gives its number. */
export function storeCase(workspace: Workspace, number: number | null, facts: CaseFacts): number {
  const columns = `sensor_id, fault, cause, level, since, opened_at, due_by, closed_at, ending,
    from_place, until_place, last_id, last_place`
  const values = `@sensorId, @fault, @cause, @level, @since, @openedAt, @dueBy, @closedAt, @ending,
    @from, @until, @lastId, @lastPlace`
  return workspace
    .sql<number>(
      `INSERT INTO cases (number, code, asset_id, kind, ${columns})
       VALUES (?, hex(randomblob(3)), @assetId, @kind, ${values})
       ON CONFLICT DO UPDATE SET (${columns}) = (${values})
       RETURNING number`,
    )
    .pluck()
    .get(number, facts)!
}

export type WorkChanges = Partial<Pick<StoredCase, keyof typeof WORK_COLUMNS>>

export function storeWork(workspace: Workspace, number: number, changes: WorkChanges): void {
  for (const [key, value] of Object.entries(changes)) {
    workspace
      .sql(`UPDATE cases SET ${WORK_COLUMNS[key as keyof WorkChanges]} = ? WHERE number = ?`)
      .run(typeof value === 'boolean' ? Number(value) : value, number)
  }
}

export function logCase(workspace: Workspace, number: number, text: string, time = Date.now()) {
  workspace
    .sql(
      `INSERT INTO case_log (case_number, asset_id, time, text)
       SELECT number, asset_id, ?, ? FROM cases WHERE number = ?`,
    )
    .run(Math.round(time), text, number)
}

/** Oldest first. */
export const caseLog = (workspace: Workspace, number: number) =>
  workspace
    .sql<{ time: number; text: string }>(
      'SELECT time, text FROM case_log WHERE case_number = ? ORDER BY id',
    )
    .all(number)

/** One that has ended already keeps its date. */
export function endCase(
  workspace: Workspace,
  number: number,
  ending: CaseEnding,
  time = Date.now(),
): void {
  workspace
    .sql(
      `UPDATE cases SET ending = ?, closed_at = coalesce(closed_at, ?), came_back = 0
       WHERE number = ?`,
    )
    .run(ending, Math.round(time), number)
}

/** The next grading ends it again, unless the readings bear it out. */
export function unendCase(workspace: Workspace, number: number): void {
  workspace
    .sql(
      `UPDATE cases SET ending = iif(until_place IS NULL, NULL, 'recovered'),
         closed_at = iif(until_place IS NULL, NULL, closed_at) WHERE number = ?`,
    )
    .run(number)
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
