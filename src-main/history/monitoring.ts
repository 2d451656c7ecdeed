import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { DEFAULT_MONITORING, type MonitoringSetUp } from '../vocabulary.ts'
import { alarmLimits, saveAlarmLimits } from './alarm-limits.ts'
import { parseMonitoringSetUp } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

interface Columns {
  set_up: string | null
  resume_from: number | null
  thinned_until: number | null
  session_name: string | null
  alive_at: number | null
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
    .sql(
      `UPDATE monitoring SET alive_at = @now, resume_from = iif(resume_from IS NULL, NULL, @now)
       WHERE asset_id = @assetId`,
    )
    .run({ now: Date.now(), assetId })
}

/** It outlasts a change of the asset's name, and no later asset of that name shares it. */
export const sessionNameOf = (workspace: Workspace, assetId: number) =>
  workspace.transaction(() => {
    const name = readMonitoring(workspace, assetId, 'session_name') ?? randomUUID()
    writeMonitoring(workspace, assetId, 'session_name', name)
    return name
  })

/** Those that have a set-up, deleted or not. */
export const monitoredAssetIds = (workspace: Workspace) =>
  workspace.sql<number>('SELECT asset_id FROM monitoring').pluck().all()
