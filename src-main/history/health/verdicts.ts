import type { Level, Operation, TimeDoubt } from '../../vocabulary.ts'
import type { Workspace } from '../workspace.ts'
import { PLACE } from './timeline.ts'

/** What the engine made of one measurement. */
export interface StoredVerdict {
  /** Null where it is excluded. */
  operation: Operation | null
  /** A baseline took one of its readings in. */
  isBaseline: boolean
  doubt: TimeDoubt | null
  /** The asset's level as it then stood, and the measurement's own. */
  level: Level | null
  grade: Level | null
  /** What is clustered: the worst rise, as a multiple of the baseline. */
  score: number | null
  /** By the absolute limits of its vibration. */
  limitLevel: Level
  /** The highest, in mm/s. */
  velocity: number | null
  velocitySensorId: number | null
}

type VerdictRow = [
  measurementId: number,
  operation: Operation | null,
  isBaseline: number,
  doubt: TimeDoubt | null,
  level: Level | null,
  grade: Level | null,
  score: number | null,
  limitLevel: Level,
  velocity: number | null,
  velocitySensorId: number | null,
]

/**
 * By measurement id: all of an asset's, or `only` these. What came before the machine was first seen
 * to start is given as a stop, though that could not be known at the time.
 */
export function readVerdicts(workspace: Workspace, assetId: number, only?: number[]) {
  const start = workspace
    .sql<number | null>(
      `SELECT max(${PLACE}) FROM verdicts v INDEXED BY starts JOIN measurements ON id = measurement_id
       WHERE v.asset_id = ? AND starts_up`,
    )
    .pluck()
    .get(assetId)
  const chosen = only ? 'NOT INDEXED WHERE id IN (SELECT value FROM json_each(@only)) AND' : 'WHERE'
  const rows = workspace.sql<VerdictRow>(
    `SELECT measurement_id, iif(operation = 'running' AND place < @start AND doubt IS NULL, 'stopped', operation),
       is_baseline, doubt, level, grade, score, limit_level, velocity, velocity_sensor_id
     FROM (SELECT id, ${PLACE} AS place FROM measurements ${chosen} asset_id = @assetId) m
     CROSS JOIN verdicts ON measurement_id = m.id`,
  )
  const verdicts = new Map<number, StoredVerdict>()
  for (const row of rows.raw().all({ assetId, start, only: JSON.stringify(only) })) {
    const [
      id,
      operation,
      taken,
      doubt,
      level,
      grade,
      score,
      limitLevel,
      velocity,
      velocitySensorId,
    ] = row
    const isBaseline = taken === 1 && operation !== 'stopped'
    verdicts.set(id, {
      operation,
      isBaseline,
      doubt,
      level,
      grade,
      score,
      limitLevel,
      velocity,
      velocitySensorId,
    })
  }
  return verdicts
}

/** The worst first. One that was stored before `afterId` has been overtaken by a repair. */
export const questionedVerdicts = (workspace: Workspace, assetId: number, afterId: number) =>
  workspace
    .sql<{ file: string | null; time: number | null; doubt: TimeDoubt; grade: Level | null }>(
      `SELECT file, doubt, iif(m.id > ?, grade, NULL) AS grade, m.time
       FROM verdicts v INDEXED BY questioned_verdicts JOIN measurements m ON m.id = measurement_id
       WHERE v.asset_id = ? AND doubt NOT NULL AND operation NOT NULL ORDER BY 3 DESC, m.id DESC`,
    )
    .all(afterId, assetId)

/**
 * The worst of the measurements after `afterId` that are dated before one that was already there.
 * `isAmongNewer` says that another of them is dated after all of those.
 */
export const worstLateArrival = (workspace: Workspace, assetId: number, afterId: number) =>
  workspace
    .sql<{ file: string | null; time: number; grade: Level | null; isAmongNewer: number }>(
      `WITH known AS MATERIALIZED (
         SELECT last, EXISTS (SELECT 1 FROM measurements
           WHERE asset_id = @assetId AND time > last AND NOT future) AS isAmongNewer
         FROM (SELECT time AS last FROM measurements INDEXED BY measurements_by_asset
           WHERE asset_id = @assetId AND id <= @afterId AND NOT future ORDER BY time DESC LIMIT 1))
       SELECT file, time, grade, isAmongNewer
       FROM known, measurements m JOIN verdicts ON measurement_id = id
       WHERE m.asset_id = @assetId AND id > @afterId AND doubt IS NULL AND NOT spaced AND time < last
       ORDER BY grade DESC, time DESC LIMIT 1`,
    )
    .get({ assetId, afterId })
