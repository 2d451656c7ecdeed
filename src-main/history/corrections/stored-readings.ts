import { OVERALL_UNITS, type OverallIndicator, type Unit } from '../../vocabulary.ts'
import { measurementsOfImport } from '../delete-measurements.ts'
import { READING_TABLES, type ReadingTable } from '../readings.ts'
import type { Workspace } from '../workspace.ts'

/** A reading with all that was stated of it when it was stored. */
export interface StoredReading {
  table: ReadingTable
  /** A value has none, and is known by the next three. */
  id: number | null
  measurementId: number
  sensorId: number
  indicator: OverallIndicator | null
  sensor: string
  digest: Buffer | null
  /** What its numbers were taken to be in. */
  unit: Unit
  rateHz: number | null
  rpm: number | null
  time: number | null
  spaced: number
  /** It has a time and a speed of its own, as in a visit. */
  isApart: number
  file: string | null
}

/** What is not undefined is to be so. */
export interface Correction {
  reading: StoredReading
  sensor?: string
  unit?: Unit
  rateHz?: number
  rpm?: number | null
  time?: number
  /** Goes with `time`. */
  spaced?: boolean
  /** For a piece, whose name tells where it lies. Goes with `time`. */
  file?: string
}

export const isChange = (correction: Correction) =>
  Object.entries(correction).some(([key, value]) => key !== 'reading' && value !== undefined)

const STATED_RPM = 'coalesce(r.rpm, iif(speed_origin IS NULL, m.rpm, stated_rpm))'
const RECORD = 'r.id, NULL AS indicator, digest, coalesce(r.file, m.file) AS file'

const COLUMNS: Record<ReadingTable, string> = {
  waveforms: `${RECORD}, coalesce(given_unit, s.unit) AS unit, rate_hz AS rateHz, ${STATED_RPM} AS rpm`,
  spectra: `${RECORD}, r.unit, NULL AS rateHz, ${STATED_RPM} AS rpm`,
  frames: `${RECORD}, s.unit, NULL AS rateHz, NULL AS rpm`,
  overall_values: `NULL AS id, indicator, NULL AS digest,
    (SELECT file FROM value_batches WHERE id = batch_id) AS file,
    coalesce(given_unit, '${JSON.stringify(OVERALL_UNITS)}' ->> indicator, s.unit) AS unit,
    NULL AS rateHz, ${STATED_RPM} AS rpm`,
}

/** `condition` is on the reading `r` and its measurement `m`. */
export const selectReadings = (
  workspace: Workspace,
  condition: string,
  terms: object,
  tables: readonly ReadingTable[] = READING_TABLES,
) =>
  tables.flatMap((table) =>
    workspace
      .sql<StoredReading>(
        `SELECT '${table}' AS "table", m.id AS measurementId, s.id AS sensorId, s.name AS sensor,
           coalesce(r.time, m.time) AS time, spaced, r.time NOT NULL AS isApart, ${COLUMNS[table]}
         FROM ${table} r JOIN measurements m ON m.id = r.measurement_id
         JOIN sensors s ON s.id = r.sensor_id WHERE ${condition}`,
      )
      .all(terms),
  )

/** In time order, and the undated in the order of their files. */
export function readingsOfImport(workspace: Workspace, importId: number): StoredReading[] {
  const { emptied, reduced } = measurementsOfImport(workspace, importId)
  return selectReadings(
    workspace,
    'r.measurement_id IN (SELECT value FROM json_each(@ids)) AND +r.import_id = @importId',
    { importId, ids: JSON.stringify([...emptied, ...reduced]) },
  ).sort((a, b) => (a.time ?? 0) - (b.time ?? 0) || a.measurementId - b.measurementId)
}

export const readingsOfSensor = (workspace: Workspace, assetId: number, sensorId: number) =>
  selectReadings(workspace, 'm.asset_id = @assetId AND r.sensor_id = @sensorId', {
    assetId,
    sensorId,
  })

/** Finds one reading, given `@measurementId`, `@sensorId` and `@indicator`. */
export const isReading = (table: ReadingTable) =>
  `measurement_id = @measurementId AND sensor_id = @sensorId
   ${table === 'overall_values' ? 'AND indicator = @indicator' : ''}`

/** False where that would give a sensor two readings in one measurement. */
export function updateReading(
  workspace: Workspace,
  { table, measurementId, sensorId, indicator }: StoredReading,
  assignments: string,
  ...values: unknown[]
): boolean {
  const { changes } = workspace
    .sql(`UPDATE OR IGNORE ${table} SET ${assignments} WHERE ${isReading(table)}`)
    .run(values, { measurementId, sensorId, indicator })
  return changes > 0
}
