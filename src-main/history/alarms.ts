import { UserError } from '../user-error.ts'
import type { Alarm } from '../vocabulary.ts'
import { parseAcknowledgement } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

/** Milliseconds since 1970 UTC. An end that is left out is open. */
export interface Span {
  from?: number
  to?: number
  /** Only the latest so many. */
  most?: number
}

export const spanValues = ({ from = -Infinity, to = Infinity, most = -1 }: Span) => ({
  from,
  to,
  most,
})

function selectAlarms(workspace: Workspace, clause: string, ...values: unknown[]): Alarm[] {
  return workspace
    .sql<Omit<Alarm, 'acknowledged'> & { acknowledged: string | null }>(
      `SELECT id, asset_id AS assetId, case_number AS caseNumber, kind, subject, severity, message,
         measurement_id AS measurementId, raised_at AS raisedAt, ended_at AS endedAt, ending,
         acknowledged
       FROM alarms ${clause}`,
    )
    .all(...values)
    .map((row) => ({
      ...row,
      acknowledged: parseAcknowledgement(row.acknowledged ?? 'null', row.id),
    }))
}

function getAlarm(workspace: Workspace, id: number): Alarm {
  const [alarm] = selectAlarms(workspace, 'WHERE id = ?', id)
  if (!alarm) throw new UserError(`There is no alarm ${id}.`, 'Choose one from the list of alarms.')
  return alarm
}

/** Those whose cause is still there. */
export const activeAlarms = (workspace: Workspace, assetId: number) =>
  selectAlarms(
    workspace,
    'INDEXED BY active_alarms WHERE asset_id = ? AND ended_at IS NULL',
    assetId,
  )

/** Gives a function that lists the alarms raised or ended since its last call, by any process. */
export function watchAlarms(workspace: Workspace, assetId: number) {
  let known = activeAlarms(workspace, assetId)
  const without = (alarms: Alarm[], others: Alarm[]) =>
    alarms.filter(({ id }) => !others.some((other) => other.id === id))
  return (): Alarm[] => {
    const before = known
    known = activeAlarms(workspace, assetId)
    const ended = without(before, known).flatMap(({ id }) =>
      selectAlarms(workspace, 'WHERE id = ?', id),
    )
    return [...ended, ...without(known, before)]
  }
}

/** Those that are active, then those that cleared before anyone saw them. Worst first. */
export const openAlarms = (workspace: Workspace, assetId: number, at = Infinity) =>
  selectAlarms(
    workspace,
    `WHERE asset_id = ? AND raised_at <= @at AND (ended_at IS NULL OR ended_at > @at
       OR ending = 'cleared' AND (acknowledged IS NULL
         OR iif(json_valid(acknowledged), acknowledged ->> 'at' > @at, 0)))
     ORDER BY ended_at NOT NULL AND ended_at <= @at, severity DESC, id DESC`,
    assetId,
    { at },
  )

/** Those that were active at some time in the span, newest first. */
export const alarmsBetween = (workspace: Workspace, assetId: number, span: Span = {}) =>
  selectAlarms(
    workspace,
    `WHERE asset_id = ? AND raised_at <= @to AND coalesce(ended_at, @to) >= @from
     ORDER BY raised_at DESC, id DESC LIMIT @most`,
    assetId,
    spanValues(span),
  )

export const alarmsOfCase = (workspace: Workspace, number: number) =>
  selectAlarms(workspace, 'WHERE case_number = ?', number)

export function amendAlarm(
  workspace: Workspace,
  alarm: Pick<Alarm, 'id' | 'caseNumber' | 'message'>,
): void {
  workspace
    .sql('UPDATE alarms SET case_number = ?, message = ? WHERE id = ?')
    .run(alarm.caseNumber, alarm.message, alarm.id)
}

export type NewAlarm = Omit<Alarm, 'id' | 'endedAt' | 'ending' | 'acknowledged'>

export function raiseAlarm(workspace: Workspace, alarm: NewAlarm): Alarm {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO alarms (asset_id, kind, subject, severity, message, measurement_id, raised_at,
         case_number)
       VALUES (@assetId, @kind, @subject, @severity, @message, @measurementId, @raisedAt, @caseNumber)`,
    )
    .run(alarm)
  return getAlarm(workspace, Number(lastInsertRowid))
}

export function endAlarm(workspace: Workspace, id: number, time: number, ending: Alarm['ending']) {
  workspace
    .sql(
      'UPDATE alarms SET ended_at = max(raised_at, ?), ending = ? WHERE id = ? AND ended_at IS NULL',
    )
    .run(time, ending, id)
  return getAlarm(workspace, id)
}

/** Those that ended with their case's closing at `closedAt`, unless another has taken their place. */
export function resumeAlarms(workspace: Workspace, caseNumber: number, closedAt: number): void {
  workspace
    .sql(
      `UPDATE alarms AS a SET ended_at = NULL, ending = NULL
       WHERE case_number = ? AND ending = 'closed' AND ended_at = max(raised_at, ?) AND NOT EXISTS
         (SELECT 1 FROM alarms WHERE asset_id = a.asset_id AND subject = a.subject AND id > a.id)`,
    )
    .run(caseNumber, closedAt)
}

/** The first acknowledgement stands. `close` also ends an alarm that cannot clear by itself. */
export function acknowledgeAlarm(
  workspace: Workspace,
  id: number,
  { by, why, close = false }: { by: string; why: string; close?: boolean },
): Alarm {
  return workspace.transaction(() => {
    const { acknowledged } = getAlarm(workspace, id)
    if (acknowledged && !close) {
      throw new UserError(
        `Alarm ${id} has already been acknowledged by ${acknowledged.by}.`,
        'Nothing more is needed.',
      )
    }
    const record = acknowledged
      ? { ...acknowledged, why: `${acknowledged.why}; closed by ${by}: ${why}` }
      : { by, at: Date.now(), why }
    workspace.sql('UPDATE alarms SET acknowledged = ? WHERE id = ?').run(JSON.stringify(record), id)
    return close ? endAlarm(workspace, id, Date.now(), 'closed') : getAlarm(workspace, id)
  })
}
