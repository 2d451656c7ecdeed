import type { MeasurementDiagnosis } from '../vocabulary.ts'
import { titleOf } from './browse.ts'
import { knownGoodPeriod } from './known-good.ts'
import type { Workspace } from './workspace.ts'

/** Without `premises`, whatever it last rested on. */
export function readDiagnosis(workspace: Workspace, measurementId: number, premises?: string) {
  const row = workspace
    .sql<{ result: string }>(
      'SELECT result FROM diagnoses WHERE measurement_id = ? AND premises = coalesce(?, premises)',
    )
    .get(measurementId, premises ?? null)
  return row && (JSON.parse(row.result) as MeasurementDiagnosis)
}

/** Does nothing where the measurement has been deleted meanwhile. */
export function saveDiagnosis(
  workspace: Workspace,
  measurementId: number,
  premises: string,
  result: MeasurementDiagnosis,
): void {
  workspace
    .sql('INSERT OR REPLACE INTO diagnoses SELECT id, ?, ? FROM measurements WHERE id = ?')
    .run(premises, JSON.stringify(result), measurementId)
}

/** The last in time order that has vibration or sound. An undated one follows those before it. */
export function latestRecorded(workspace: Workspace, assetId: number): number | null {
  const last = (dating: string) =>
    `SELECT * FROM (SELECT id FROM measurements m WHERE asset_id = @assetId AND time IS ${dating}
       AND EXISTS (SELECT 1 FROM waveforms w JOIN sensors s ON s.id = w.sensor_id
         WHERE w.measurement_id = m.id AND s.kind IN ('vibration', 'sound'))
     ORDER BY time DESC, id DESC LIMIT 1)`
  return workspace
    .sql<{ id: number | null }>(
      `SELECT max(id) AS id FROM (${last('NOT NULL')} UNION ALL ${last('NULL')})`,
    )
    .get({ assetId })!.id
}

interface BaselineQuery {
  assetId: number
  measurementId: number
  /** The span of speeds wanted, and that of a measurement without one of its own. */
  rpm: [low: number, high: number]
  usualRpm: number | null
  count: number
}

/**
 * The last few measurements of the asset's known-good period that ran at such a speed, and are not
 * excluded. There are none for a measurement that is itself in the period.
 */
export function baselineIds(workspace: Workspace, query: BaselineQuery): number[] {
  const period = baselinePeriod(workspace, query)
  if (!period) return []
  const { column, from, to } = period
  const inPeriod = `asset_id = @assetId AND ${column} BETWEEN @from AND @to`
  const values = { ...query, from, to, low: query.rpm[0], high: query.rpm[1] }
  const own = workspace.sql(`SELECT 1 FROM measurements WHERE id = @measurementId AND ${inPeriod}`)
  if (own.get(values)) return []
  return workspace
    .sql<{ id: number }>(
      `SELECT id FROM measurements m
       WHERE ${inPeriod} AND coalesce(rpm, @usualRpm) BETWEEN @low AND @high
         AND NOT EXISTS (SELECT 1 FROM labels WHERE measurement_id = m.id AND field = 'excluded')
       ORDER BY ${column} DESC LIMIT @count`,
    )
    .all(values)
    .map(({ id }) => id)
}

/** By time, or by the order of storing where an end is undated. */
function baselinePeriod(workspace: Workspace, { assetId, measurementId }: BaselineQuery) {
  const period = knownGoodPeriod(workspace, assetId, measurementId)
  if (!period) return null
  const ends = [period.fromId, period.toId].map((id) => titleOf(workspace, id))
  const column = ends.some(({ time }) => time === null) ? 'id' : 'time'
  const values = ends.map((end) => end[column]!)
  return { column, from: Math.min(...values), to: Math.max(...values) }
}
