import { DAY_MS, type TimeDoubt } from '../../vocabulary.ts'
import type { Workspace } from '../workspace.ts'

/** Undated measurements lie before every date, in their own order. */
export const PLACE = 'coalesce(time, -1e13 + coalesce(sequence, id))'

/** What lies before a gap this long is from a clock that was reset. */
const LONGEST_GAP_MS = 5 * 365 * DAY_MS

/** So many undated measurements, all stored before the dated ones, are the history before those. */
const FEWEST_UNDATED = 5

/** Which of an asset's measurements have a time that can be believed. */
export interface Timeline {
  /** Null where every date counts. */
  trustedFrom: number | null
  withUndated: boolean
  /** Where all are in the future, it is the laptop's clock that is wrong. */
  withFuture: boolean
}

/** It reads a few rows, however long the history. */
export function timelineOf(workspace: Workspace, assetId: number): Timeline {
  const dated = (clause: string, ...values: number[]) =>
    workspace
      .sql<{ id: number; time: number }>(
        `SELECT id, time FROM measurements INDEXED BY measurements_by_asset
         WHERE asset_id = ? AND NOT future AND ${clause} LIMIT 1`,
      )
      .get(assetId, ...values)
  const undated = workspace
    .sql<number>(
      `SELECT id FROM measurements WHERE asset_id = ? AND time IS NULL
       ORDER BY id DESC LIMIT ${FEWEST_UNDATED}`,
    )
    .pluck()
    .all(assetId)

  let first = dated('time NOT NULL ORDER BY time DESC')
  if (!first) return { trustedFrom: null, withUndated: true, withFuture: undated.length === 0 }
  for (let before; before !== first.time;) {
    before = first.time
    first = dated('time >= ? ORDER BY time, id', before - LONGEST_GAP_MS)!
  }
  return {
    trustedFrom: dated('time < ?', first.time) ? first.time : null,
    withUndated: undated.length === FEWEST_UNDATED && undated[0] < first.id,
    withFuture: false,
  }
}

export type MeasurementRow = [
  id: number,
  place: number,
  time: number | null,
  spaced: number,
  rpm: number | null,
  load: number | null,
  driveHz: number | null,
  speedOrigin: string | null,
  origin: 'stream' | 'round' | 'record' | 'later-piece',
]

const SELECT = `SELECT id, ${PLACE} AS place, time, spaced, rpm, load, drive_hz, speed_origin,
  CASE WHEN later_piece THEN 'later-piece' WHEN file IS NULL THEN 'stream'
    WHEN file = 'round' THEN 'round' ELSE 'record' END
  FROM measurements`

export interface Position {
  place: number
  measurementId: number
}

export const BEFORE_ALL: Position = { place: -Infinity, measurementId: 0 }

/** The believed measurements that follow a position, in time order, `size` at a time. */
export function* pagesAfter(
  workspace: Workspace,
  assetId: number,
  timeline: Timeline,
  { after, size }: { after: Position; size: number },
): Generator<MeasurementRow[]> {
  if (timeline.withUndated && after.place < -1e12) {
    const rows = workspace
      .sql<MeasurementRow>(
        `${SELECT} WHERE asset_id = ? AND time IS NULL AND (${PLACE}, id) > (?, ?) ORDER BY place, id`,
      )
      .raw()
      .all(assetId, after.place, after.measurementId)
    for (let first = 0; first < rows.length; first += size) yield rows.slice(first, first + size)
  }
  const next = workspace.sql<MeasurementRow>(
    `${SELECT} INDEXED BY measurements_by_asset
     WHERE asset_id = ? AND time >= ? AND (time, id) > (?, ?) AND future <= ? ORDER BY time, id LIMIT ?`,
  )
  for (let { place, measurementId } = after; ;) {
    const from = Math.max(place, timeline.trustedFrom ?? -Infinity)
    const rows = next
      .raw()
      .all(assetId, from, place, measurementId, Number(timeline.withFuture), size)
    if (rows.length > 0) yield rows
    if (rows.length < size) return
    ;[measurementId, place] = rows.at(-1)!
  }
}

/** For each doubt, the `most` measurements that were stored last; all of them with −1. */
export function questionedRows(
  workspace: Workspace,
  assetId: number,
  timeline: Timeline,
  most: number,
) {
  const { trustedFrom, withUndated, withFuture } = timeline
  const conditions: [TimeDoubt, string | false][] = [
    ['future', !withFuture && 'INDEXED BY future_measurements WHERE future AND'],
    ['past', trustedFrom !== null && 'WHERE time < @trustedFrom AND'],
    ['undated', !withUndated && 'WHERE time IS NULL AND'],
  ]
  return conditions.flatMap(([doubt, condition]) => {
    if (!condition) return []
    const select = workspace.sql<MeasurementRow>(
      `${SELECT} ${condition} asset_id = @assetId ORDER BY id DESC LIMIT @most`,
    )
    return { doubt, rows: select.raw().all({ assetId, trustedFrom, most }) }
  })
}

export const placeOfMeasurement = (workspace: Workspace, id: number) =>
  workspace.sql<number>(`SELECT ${PLACE} FROM measurements WHERE id = ?`).pluck().get(id)

/** From one place to another, in time order. */
export const rowsBetween = (workspace: Workspace, assetId: number, from: number, to: number) =>
  workspace
    .sql<MeasurementRow>(
      `${SELECT} WHERE asset_id = ? AND ${PLACE} BETWEEN ? AND ? ORDER BY place, id`,
    )
    .raw()
    .all(assetId, from, to)
