import { indicatorUnit, UNITS } from '../vocabulary.ts'
import type { Indicator, Limits, SensorKind, Unit } from '../vocabulary.ts'
import { listSensors, type Sensor } from './assets.ts'
import { sensorLimits, storeSensorLimits } from './health/limits.ts'
import type { Workspace } from './workspace.ts'

/** The engineer's limits for a sensor that goes by name, and so need not have recorded yet. */
export interface NamedLimits {
  sensor: string
  kind: SensorKind
  indicator: Indicator
  /** Of the limits. */
  unit: string
  limits: Limits
}

export const fits = (
  { kind, indicator, unit }: NamedLimits,
  sensor: Pick<Sensor, 'kind' | 'unit'>,
) => sensor.kind === kind && indicatorUnit(indicator, sensor.unit) === unit

/** Those in force, and those that await their sensor's first reading. */
export function limitsByName(workspace: Workspace, assetId: number): NamedLimits[] {
  const stored = sensorLimits(workspace, assetId)
  const inForce = listSensors(workspace, assetId).flatMap(({ id, name, kind, unit }) =>
    (Object.entries(stored.get(id) ?? {}) as [Indicator, Limits][]).map(([indicator, limits]) => ({
      sensor: name,
      kind,
      indicator,
      unit: indicatorUnit(indicator, unit),
      limits,
    })),
  )
  const awaited = workspace
    .sql<[string, SensorKind, Indicator, string, ...Limits]>(
      'SELECT sensor, kind, indicator, unit, mild, moderate, fault FROM awaited_limits WHERE asset_id = ?',
    )
    .raw()
    .all(assetId)
    .map(([sensor, kind, indicator, unit, ...limits]) => ({
      sensor,
      kind,
      indicator,
      unit,
      limits,
    }))
  return [...inForce, ...awaited]
}

/** A sensor that has recorded must fit them. */
export function storeLimitsByName(workspace: Workspace, assetId: number, named: NamedLimits): void {
  const { sensor, kind, indicator, unit, limits } = named
  const known = workspace
    .sql<Pick<Sensor, 'id'>>('SELECT id FROM sensors WHERE asset_id = ? AND name = ?')
    .get(assetId, sensor)
  if (known) return storeSensorLimits(workspace, known.id, indicator, limits)
  const sensorUnits = (Object.keys(UNITS) as Unit[]).filter((one) =>
    fits(named, { kind, unit: one }),
  )
  workspace
    .sql('REPLACE INTO awaited_limits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)')
    .run(assetId, sensor, indicator, kind, unit, `|${sensorUnits.join('|')}|`, limits)
}
