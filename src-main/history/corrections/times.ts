import { UserError } from '../../user-error.ts'
import { VISIT_MS } from '../../vocabulary.ts'
import { deleteMeasurements } from '../delete-measurements.ts'
import { futureBegins, insertMeasurement, keepOwnFacts } from '../readings.ts'
import { READING_TABLES, takeFactsFromReadings } from '../readings.ts'
import { copyLabels, rejoinVisit } from '../visits.ts'
import type { Workspace } from '../workspace.ts'
import { isReading, selectReadings, updateReading, type Correction } from './stored-readings.ts'

export type Redating = Correction & { time: number }

/**
 * Leaves the readings that are to move in measurements that hold no others, and gives those. One that
 * moves whole keeps its id. Readings that leave one take its labels along.
 */
export function setApart(workspace: Workspace, assetId: number, redatings: Redating[]) {
  const moved = new Map<number, Redating[]>()
  const byMeasurement = Map.groupBy(redatings, ({ reading }) => reading.measurementId)
  for (const [id, own] of byMeasurement) {
    const times = own.map(({ time }) => time)
    const isTogether = Math.max(...times) - Math.min(...times) <= VISIT_MS
    const groups = isTogether ? [own] : [...Map.groupBy(own, ({ time }) => time).values()]
    const staying = own.length === countReadings(workspace, id) ? groups.shift() : undefined
    if (groups.length > 0) keepOwnFacts(workspace, id)
    for (const group of groups) moved.set(split(workspace, assetId, id, group), group)
    if (staying) moved.set(id, staying)
    else takeFactsFromReadings(workspace, id, 'loss')
  }
  return moved
}

/** Gives what has been set apart its new times. */
export function correctTimes(
  workspace: Workspace,
  assetId: number,
  moved: Map<number, Redating[]>,
) {
  for (const [id, group] of moved) redate(workspace, id, group)
  for (const redating of [...moved.values()].flat()) {
    if (redating.reading.table === 'overall_values') settleValue(workspace, assetId, redating)
  }
}

/** With another time or sensor, readings may belong to the visit beside them. */
export function rejoinVisits(workspace: Workspace, assetId: number, changed: Correction[]): void {
  const byMeasurement = Map.groupBy(changed, ({ reading }) => reading.measurementId)
  const emptied = [...byMeasurement].flatMap(([id, own]) => {
    // The rows of a log lay apart before, so only others' measurements can draw them.
    const isLogRow = own.every(({ reading }) => reading.table === 'overall_values')
    const mayJoin = (other: number) => other !== id && !(isLogRow && byMeasurement.has(other))
    return rejoinVisit(workspace, assetId, id, mayJoin)
  })
  if (emptied.length > 0) deleteMeasurements(workspace, assetId, emptied)
}

function countReadings(workspace: Workspace, id: number): number {
  const counts = READING_TABLES.map(
    (table) => `(SELECT count(*) FROM ${table} WHERE measurement_id = @id)`,
  )
  return workspace
    .sql<number>(`SELECT ${counts.join(' + ')}`)
    .pluck()
    .get({ id })!
}

/** Gives the new measurement. */
function split(workspace: Workspace, assetId: number, id: number, leaving: Redating[]): number {
  const [{ reading, time }] = leaving
  const { group, laterPiece } = workspace
    .sql<{ group: string | null; laterPiece: number }>(
      'SELECT group_name AS "group", later_piece AS laterPiece FROM measurements WHERE id = ?',
    )
    .get(id)!
  const own = insertMeasurement(workspace, assetId, {
    ...{ time, file: reading.file, rpm: reading.rpm, load: null, driveHz: null },
    ...{ group, spaced: false, laterPiece: laterPiece === 1 },
  })
  copyLabels(workspace, id, own)
  for (const { reading } of leaving) {
    updateReading(workspace, reading, 'measurement_id = ?', own)
    reading.measurementId = own
  }
  return own
}

function redate(workspace: Workspace, id: number, group: Redating[]): void {
  for (const { reading, time } of group) {
    updateReading(workspace, reading, 'time = iif(time IS NULL, NULL, ?)', time)
  }
  const [{ time, spaced = false, file = null }] = group.toSorted((a, b) => a.time - b.time)
  workspace
    .sql(
      `UPDATE measurements SET time = ?, until = NULL, spaced = ?, future = ?, file = coalesce(?, file)
       WHERE id = ?`,
    )
    .run(time, Number(spaced), Number(!spaced && time > futureBegins()), file, id)
  workspace.sql("DELETE FROM imported_facts WHERE measurement_id = ? AND fact = 'time'").run(id)
  takeFactsFromReadings(workspace, id, 'gain')
}

/** Its batch must span its new time, which no other value of its sensor may have. */
function settleValue(workspace: Workspace, assetId: number, { reading, time }: Redating): void {
  const terms = { ...reading, assetId, time }
  workspace
    .sql(
      `UPDATE value_batches SET first_time = min(first_time, @time), last_time = max(last_time, @time)
       WHERE id = (SELECT batch_id FROM overall_values WHERE ${isReading('overall_values')})
         AND @time NOT BETWEEN first_time AND last_time`,
    )
    .run(terms)
  const isTaken = workspace
    .sql(
      `SELECT 1 FROM measurements m CROSS JOIN overall_values v ON measurement_id = m.id
       WHERE asset_id = @assetId AND m.time BETWEEN @time - ${VISIT_MS} AND @time
         AND coalesce(until, m.time) >= @time AND m.id != @measurementId
         AND (sensor_id, indicator, v.time) = (@sensorId, @indicator, @time)`,
    )
    .get(terms)
  if (!isTaken) return
  throw new UserError(
    `"${reading.sensor}" already has a value at ${new Date(time).toISOString()}.`,
    'If the log was imported twice, undo the import that has the wrong times.',
  )
}

/** The readings with a made-up time that is later than `time`. */
export function spacedAfter(workspace: Workspace, assetId: number, time: number) {
  const ids = workspace
    .sql<number>('SELECT id FROM measurements WHERE asset_id = ? AND spaced AND time > ?')
    .pluck()
    .all(assetId, time)
  return selectReadings(workspace, 'r.measurement_id IN (SELECT value FROM json_each(@ids))', {
    ids: JSON.stringify(ids),
  })
}
