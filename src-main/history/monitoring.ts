import { isDeepStrictEqual } from 'node:util'
import { DEFAULT_MONITORING, type MonitoringSetUp } from '../vocabulary.ts'
import { alarmLimits, saveAlarmLimits } from './alarm-limits.ts'
import { parseMonitoringSetUp } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

interface Columns {
  set_up: string | null
  resume_from: number | null
  thinned_until: number | null
}

export function readMonitoring<Column extends keyof Columns>(
  workspace: Workspace,
  assetId: number,
  column: Column,
) {
  const row = workspace.sql<Columns>('SELECT * FROM monitoring WHERE asset_id = ?').get(assetId)
  return row?.[column] ?? null
}

export function writeMonitoring<Column extends keyof Columns>(
  workspace: Workspace,
  assetId: number,
  column: Column,
  value: Columns[Column],
): void {
  workspace
    .sql(
      `INSERT INTO monitoring (asset_id, ${column}) VALUES (?, ?)
       ON CONFLICT DO UPDATE SET ${column} = excluded.${column}`,
    )
    .run(assetId, value)
}

export function monitoringSetUp(workspace: Workspace, assetId: number): MonitoringSetUp {
  const stored = readMonitoring(workspace, assetId, 'set_up')
  return {
    ...DEFAULT_MONITORING,
    ...parseMonitoringSetUp(stored ?? '{}', assetId),
    limits: alarmLimits(workspace, assetId),
  }
}

export function saveMonitoringSetUp(workspace: Workspace, assetId: number, setUp: MonitoringSetUp) {
  const { limits, ...recording } = setUp
  workspace.transaction(() => {
    saveAlarmLimits(workspace, assetId, limits)
    if (isDeepStrictEqual(setUp, monitoringSetUp(workspace, assetId))) return
    writeMonitoring(workspace, assetId, 'set_up', JSON.stringify(recording))
  })
}

/** The assets that the screens were recording, and were not told to stop. */
export const interruptedRecordings = (workspace: Workspace) =>
  workspace
    .sql<{ assetId: number; since: number }>(
      'SELECT asset_id AS assetId, resume_from AS since FROM monitoring WHERE resume_from NOT NULL',
    )
    .all()

export function markStillRecording(workspace: Workspace, assetId: number): void {
  workspace
    .sql('UPDATE monitoring SET resume_from = ? WHERE asset_id = ? AND resume_from NOT NULL')
    .run(Date.now(), assetId)
}
