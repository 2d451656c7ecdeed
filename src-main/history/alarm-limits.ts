import { isDeepStrictEqual } from 'node:util'
import { DEFAULT_MONITORING, type AlarmKind, type AlarmLimits } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export function alarmLimits(workspace: Workspace, assetId: number): AlarmLimits {
  const stored = workspace
    .sql<Omit<AlarmLimits, 'off'>>(
      `SELECT level, zone, change, velocity_mm_per_s AS velocityMmPerS,
         temperature_k AS temperatureK, persistence, hysteresis
       FROM alarm_limits WHERE asset_id = ?`,
    )
    .get(assetId)
  const off = workspace
    .sql<AlarmKind>('SELECT kind FROM unchecked_alarms WHERE asset_id = ? ORDER BY rowid')
    .pluck()
    .all(assetId)
  return { ...DEFAULT_MONITORING.limits, ...stored, off }
}

export function saveAlarmLimits(workspace: Workspace, assetId: number, limits: AlarmLimits): void {
  workspace.transaction(() => {
    if (isDeepStrictEqual(limits, alarmLimits(workspace, assetId))) return
    workspace
      .sql(
        `REPLACE INTO alarm_limits VALUES
           (?, @level, @zone, @change, @velocityMmPerS, @temperatureK, @persistence, @hysteresis)`,
      )
      .run(assetId, limits)
    workspace.sql('DELETE FROM unchecked_alarms WHERE asset_id = ?').run(assetId)
    for (const kind of new Set(limits.off)) {
      workspace.sql('INSERT INTO unchecked_alarms VALUES (?, ?)').run(assetId, kind)
    }
  })
}
