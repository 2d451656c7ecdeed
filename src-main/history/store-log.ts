import { UserError } from '../user-error.ts'
import { VISIT_MS } from '../vocabulary.ts'
import type { HeldValues } from './held-values.ts'
import { fillInFacts, futureBegins, keepOwnFacts, takeFactsFromReadings } from './readings.ts'
import { noReading } from './store-measurement.ts'
import { beginBatch, checkRepeat, destinationsOf, factOf } from './store-values.ts'
import type { Destination, ValueChannel } from './store-values.ts'
import { placeInVisit } from './visits.ts'
import { createInserter } from './inserter.ts'
import { lastMeasurementId } from './measurements.ts'
import type { RepeatedValues } from './repeats.ts'
import type { Workspace } from './workspace.ts'

/** One number for every row, or one for each with NaN where its cell is empty. */
type RowFact = Float64Array | number | null

/** Some rows of a log, in any order. A column of speed or load goes before `rpm` or `load`. */
export interface LogChunk {
  file: string | null
  importId: number | null
  group: string | null
  times: Float64Array
  rpm?: RowFact
  driveHz?: RowFact
  load?: RowFact
  /** NaN is an empty cell. */
  columns: (ValueChannel & { values: Float64Array })[]
}

export interface StoredLog {
  /** The measurement of each row that made one or added to one. */
  ids: number[]
  /** Rows all of whose values the asset already held. */
  duplicates: number
  repeated: RepeatedValues[]
}

/** Converted, with NaN also for what the asset already holds. */
type Column = Destination & { values: Float64Array }

/** A stored measurement near the rows. */
interface Span {
  id: number
  start: number
  end: number
  isOpen: boolean
  /** It holds a reading that one of the columns would be a second to. */
  isTaken: boolean
  /** It has nothing but values, and lacks no fact that the rows state. */
  isPlain: boolean
}

/**
 * Stores a chunk whole or not at all, by the rules of `storeMeasurement`. The usual row stands alone
 * or joins the measurement beside it, which is decided here in memory. Only a row that may displace
 * a stored reading takes the general way. Logs that are stored in a row should share `held`.
 */
export function storeLog(
  workspace: Workspace,
  assetId: number,
  chunk: LogChunk,
  held?: HeldValues,
): StoredLog {
  return workspace.transaction(() => {
    const times = chunk.times.map(Math.round)
    const readings = chunk.columns.filter((column) => !factOf(column))
    if (readings.length === 0) throw noReading()
    if (!times.every(Number.isFinite)) throw new UserError('A row has no time.', 'Correct the log.')
    const filled = readings.filter(({ values }) => !values.every(Number.isNaN))
    const lastSensorId = workspace
      .sql<number>('SELECT coalesce(max(id), 0) FROM sensors')
      .pluck()
      .get()!
    const columns = destinationsOf(workspace, assetId, filled).map((where, at) => ({
      ...where,
      values: filled[at].values.map((value) => (Number.isNaN(value) ? NaN : where.convert(value))),
    }))
    const hasValue = (row: number) => columns.some(({ values }) => !Number.isNaN(values[row]))
    const given = [...times.keys()].filter(hasValue).sort((a, b) => times[a] - times[b])
    if (given.length === 0) return { ids: [], duplicates: 0, repeated: [] }

    const range = { assetId, from: times[given[0]], to: times[given.at(-1)!] }
    const rowAt = mergeRepeatedRows(columns, times, given)
    // A new sensor has nothing stored, and looking would read all the other sensors' values.
    const known = columns.filter(({ sensor }) => sensor.id <= lastSensorId)
    const { taken, repeated } = dropStoredValues(workspace, range, known, rowAt, held)
    const rows = given.filter(hasValue)
    const duplicates = given.length - rows.length
    if (rows.length === 0) return { ids: [], duplicates, repeated }

    const hosts = findHosts(
      spansNear(workspace, range, chunk, taken),
      rows.map((row) => times[row]),
    )
    const isPlain = hosts.every((host) => host !== 'disputed' && (host?.isPlain ?? true))
    if (!isPlain) held?.release()
    const table = held && isPlain && hosts.some(Boolean) ? held.table : 'overall_values'
    const writer = createWriter(workspace, { ...chunk, times }, columns, range, table)
    const ids = rows.map((row, at) => {
      const host = hosts[at]
      return host === 'disputed' ? 0 : host ? writer.join(row, host) : writer.add(row)
    })
    writer.flush()
    for (const [at, row] of rows.entries())
      if (hosts[at] === 'disputed') ids[at] = writer.place(row)
    return { ids, duplicates, repeated }
  })
}

type Range = { assetId: number; from: number; to: number }

/** Moves the values of rows with one time into the first of them, and gives each time's row. */
function mergeRepeatedRows(columns: Column[], times: Float64Array, rows: number[]) {
  const rowAt = new Map<number, number>()
  for (const row of rows) {
    const first = rowAt.get(times[row])
    if (first === undefined) {
      rowAt.set(times[row], row)
      continue
    }
    for (const column of columns) {
      const { values } = column
      if (Number.isNaN(values[first])) values[first] = values[row]
      else if (!Number.isNaN(values[row]))
        checkRepeat(column, times[row], values[first], values[row])
      values[row] = NaN
    }
  }
  return rowAt
}

/** Empties the cells that are already stored, and gives the measurements that hold such values. */
function dropStoredValues(
  workspace: Workspace,
  range: Range,
  columns: Column[],
  rowAt: Map<number, number>,
  held?: HeldValues,
) {
  const taken = new Set<number>()
  const repeated: RepeatedValues[] = []
  const selects = ['overall_values', ...(held ? [held.table] : [])].map(
    (table) => `SELECT m.id, v.time, value FROM measurements m
      CROSS JOIN ${table} v
        ON measurement_id = m.id AND sensor_id = @sensorId AND indicator = @indicator
      WHERE ${NEAR}`,
  )
  const select = workspace
    .sql<[id: number, time: number, value: number]>(selects.join(' UNION ALL '))
    .raw()
  for (const column of columns) {
    const slot = { sensorId: column.sensor.id, indicator: column.indicator }
    const span = { sensorId: slot.sensorId, from: Infinity, to: -Infinity }
    for (const [id, time, value] of select.iterate({ ...range, ...slot })) {
      taken.add(id)
      const row = rowAt.get(time)
      if (row === undefined || Number.isNaN(column.values[row])) continue
      checkRepeat(column, time, value, column.values[row])
      column.values[row] = NaN
      span.from = Math.min(span.from, time)
      span.to = Math.max(span.to, time)
    }
    if (span.from <= span.to) repeated.push(span)
  }
  const sensors = JSON.stringify(columns.map(({ sensor }) => sensor.id))
  for (const table of ['waveforms', 'spectra']) {
    const others = workspace.sql<number>(
      `SELECT m.id FROM ${table} r CROSS JOIN measurements m ON m.id = measurement_id
       WHERE sensor_id IN (SELECT value FROM json_each(?)) AND ${NEAR}`,
    )
    for (const id of others.pluck().all(sensors, range)) taken.add(id)
  }
  return { taken, repeated }
}

const NEAR = `m.asset_id = @assetId AND m.time BETWEEN @from - ${VISIT_MS} AND @to + ${VISIT_MS}`

function spansNear(workspace: Workspace, range: Range, chunk: LogChunk, taken: Set<number>) {
  const states = (fact: 'rpm' | 'load' | 'driveHz') =>
    Number((chunk[fact] ?? null) !== null || chunk.columns.some((one) => factOf(one) === fact))
  const has = (table: string) => `EXISTS (SELECT 1 FROM ${table} WHERE measurement_id = m.id)`
  const rows = workspace
    .sql<[id: number, start: number, end: number, state: number]>(
      `SELECT id, time, coalesce(until, time), CASE
         WHEN complete OR later_piece OR group_name != @group OR EXISTS (
           SELECT 1 FROM labels WHERE measurement_id = m.id AND field = 'excluded') THEN 0
         WHEN ${has('waveforms')} OR ${has('spectra')} THEN 1
         WHEN ${has('frames')} THEN iif(${has('overall_values')}, 1, 0)
         WHEN @rpm AND rpm IS NULL OR @load AND load IS NULL OR @driveHz AND drive_hz IS NULL
           OR @group NOT NULL AND group_name IS NULL THEN 1
         ELSE 2 END
       FROM measurements m WHERE ${NEAR} AND NOT spaced ORDER BY time`,
    )
    .raw()
    .all({
      ...range,
      group: chunk.group,
      rpm: states('rpm'),
      load: states('load'),
      driveHz: states('driveHz'),
    })
  return rows
    .map(([id, start, end, state]): Span => {
      return { id, start, end, isOpen: state > 0, isPlain: state === 2, isTaken: taken.has(id) }
    })
    .filter(({ isOpen, isTaken, start, end }) => isOpen || isTaken || end > start)
}

/** For each of some rising times: the measurement that it joins, or null where it stands alone. */
function findHosts(spans: Span[], times: number[]): (Span | 'disputed' | null)[] {
  const taken = spans.filter(({ isTaken }) => isTaken)
  let [next, nextTaken] = [0, 0]
  let [reach, lastOwn] = [-Infinity, -Infinity]
  return times.map((time, at) => {
    for (; spans[next]?.start <= time; next++) reach = Math.max(reach, spans[next].end)
    for (; taken[nextTaken]?.start <= time; nextTaken++) {
      lastOwn = Math.max(lastOwn, taken[nextTaken].end)
    }
    const previous = lastOwn
    lastOwn = Math.max(lastOwn, time)
    if (previous >= time || taken[nextTaken]?.start - time <= VISIT_MS) return 'disputed'

    const [before, after] = [spans[next - 1], spans[next]]
    const following = times[at + 1] ?? Infinity
    const fitsBefore = before?.isOpen && previous < before.start && time - before.start <= VISIT_MS
    const fitsAfter =
      after?.isOpen &&
      reach < time &&
      after.end - time <= VISIT_MS &&
      following - after.end >= after.start - time
    if (fitsBefore && (!fitsAfter || time - before.end <= after.start - time)) return before
    if (!fitsAfter) return null
    lastOwn = after.start
    return after
  })
}

function createWriter(
  workspace: Workspace,
  chunk: LogChunk,
  columns: Column[],
  range: Range,
  valuesTable: string,
) {
  const { assetId } = range
  const { times, file, group, importId } = chunk
  const batchId = beginBatch(workspace, { assetId, importId, file }, range.from, range.to)
  const [rpm, load, driveHz] = (['rpm', 'load', 'driveHz'] as const).map((fact) => {
    const measured = chunk.columns.findLast((column) => factOf(column) === fact)?.values
    const typed = chunk[fact] ?? NaN
    return (row: number) => {
      let value = measured?.[row] ?? NaN
      if (Number.isNaN(value)) value = typeof typed === 'number' ? typed : typed[row]
      return Number.isNaN(value) ? null : fact === 'load' ? value : Math.abs(value)
    }
  })
  const factsOf = (row: number) => ({
    time: times[row],
    spaced: false,
    file,
    group,
    rpm: rpm(row),
    load: load(row),
    driveHz: driveHz(row),
  })

  const measurements = createInserter(
    workspace,
    'INSERT INTO measurements (asset_id, spaced, file, group_name, future, id, time, rpm, load, drive_hz)',
    { assetId, spaced: 0, file, group },
    6,
  )
  const values = createInserter(
    workspace,
    `INSERT INTO ${valuesTable} (import_id, batch_id, measurement_id, sensor_id, indicator, value, given_unit, time, rpm, load, drive_hz)`,
    { importId, batchId },
    9,
    measurements.flush,
  )
  const future = futureBegins()
  let lastId = lastMeasurementId(workspace)
  const lengthen = workspace.sql('UPDATE measurements SET until = ? WHERE id = ?')
  const bringForward = workspace.sql(
    'UPDATE measurements SET time = ?, until = ?, file = ? WHERE id = ?',
  )

  function addValues(row: number, id: number): number {
    for (const { sensor, indicator, givenUnit, values: cells } of columns) {
      if (Number.isNaN(cells[row])) continue
      values.add(
        id,
        sensor.id,
        indicator,
        cells[row],
        givenUnit,
        times[row],
        rpm(row),
        load(row),
        driveHz(row),
      )
    }
    return id
  }

  function settle(row: number, id: number): number {
    addValues(row, id)
    values.flush()
    fillInFacts(workspace, id, factsOf(row))
    takeFactsFromReadings(workspace, id, 'gain')
    return id
  }

  return {
    flush: values.flush,
    add(row: number): number {
      const time = times[row]
      measurements.add(Number(time > future), ++lastId, time, rpm(row), load(row), driveHz(row))
      return addValues(row, lastId)
    },
    join(row: number, { id, start, end, isPlain }: Span): number {
      if (!isPlain) {
        keepOwnFacts(workspace, id)
        return settle(row, id)
      }
      if (times[row] > end) lengthen.run(times[row], id)
      else if (times[row] < start) bringForward.run(times[row], end, file, id)
      return addValues(row, id)
    },
    place(row: number): number {
      const slots = columns
        .filter((column) => !Number.isNaN(column.values[row]))
        .map(({ sensor, indicator }) => ({ sensorId: sensor.id, indicator }))
      const arrival = { ...factsOf(row), slots, holds: 'others' as const }
      return settle(row, placeInVisit(workspace, assetId, arrival).id)
    },
  }
}
