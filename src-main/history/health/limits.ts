import type { Indicator, Limits } from '../../vocabulary.ts'
import type { Workspace } from '../workspace.ts'

/** The engineer's own, by sensor id. */
export function sensorLimits(workspace: Workspace, assetId: number) {
  const rows = workspace
    .sql<[number, Indicator, ...Limits]>(
      `SELECT l.* FROM sensors s JOIN sensor_limits l ON sensor_id = s.id WHERE asset_id = ?`,
    )
    .raw()
    .all(assetId)
  const bySensor = new Map<number, Partial<Record<Indicator, Limits>>>()
  for (const [sensorId, indicator, ...limits] of rows) {
    bySensor.set(sensorId, { ...bySensor.get(sensorId), [indicator]: limits })
  }
  return bySensor
}

/** Null goes back to the engine's own. */
export function storeSensorLimits(
  workspace: Workspace,
  sensorId: number,
  indicator: Indicator,
  limits: Limits | null,
): void {
  const statement = limits
    ? 'REPLACE INTO sensor_limits VALUES (?, ?, ?, ?, ?)'
    : 'DELETE FROM sensor_limits WHERE sensor_id = ? AND indicator = ?'
  workspace.sql(statement).run(sensorId, indicator, ...(limits ?? []))
}
