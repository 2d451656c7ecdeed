import { bandsAt, indicatorOfBand, type Indicator, type Limits } from '../../vocabulary.ts'
import { listSensors } from '../assets.ts'
import { listBands } from '../bands.ts'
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

/** The same, with the limits of their own bands. */
export function limitsInForce(workspace: Workspace, assetId: number) {
  const bySensor = sensorLimits(workspace, assetId)
  const bands = listBands(workspace, assetId)
  for (const sensor of bands.length > 0 ? listSensors(workspace, assetId) : []) {
    for (const band of bandsAt(bands, sensor)) {
      if (band.limits)
        bySensor.set(sensor.id, {
          ...bySensor.get(sensor.id),
          [indicatorOfBand(band)]: band.limits,
        })
    }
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
