import { VISIT_MS } from '../vocabulary.ts'
import { replaceSpeed, speedOriginOf } from './speeds.ts'
import type { Workspace } from './workspace.ts'

/** What a measurement and each of its readings are known by. A reading's null is its measurement's. */
export interface Facts {
  time: number | null
  file: string | null
  rpm: number | null
  load: number | null
  driveHz: number | null
}

export interface MeasurementFacts extends Facts {
  group: string | null
  spaced: boolean
  laterPiece?: boolean
  complete?: boolean
  isTimeChecked?: boolean
}

export const READING_TABLES = ['waveforms', 'spectra', 'overall_values', 'frames'] as const
export type ReadingTable = (typeof READING_TABLES)[number]

/** The remedy where a file contradicts what is stored of it. */
export const CORRECT_IT =
  'If what is stored is wrong, correct its import (--correct, or correct-import).'

/** The measurements `m` that may hold values of the batch `b`. */
export const OF_BATCH = `m.asset_id = b.asset_id
  AND m.time BETWEEN b.first_time - ${VISIT_MS} AND b.last_time`

/** A clock in the wrong time zone is off by less. */
const FUTURE_MS = 86_400_000

/** Clock times after this are flagged as `future`. */
export const futureBegins = () => Date.now() + FUTURE_MS

const rowOf = (facts: MeasurementFacts) => ({
  time: facts.time,
  file: facts.file,
  rpm: facts.rpm,
  load: facts.load,
  driveHz: facts.driveHz,
  group: facts.group,
  spaced: Number(facts.spaced),
  laterPiece: Number(facts.laterPiece ?? false),
  complete: Number(facts.complete ?? false),
  future: Number(!facts.spaced && !facts.isTimeChecked && (facts.time ?? 0) > futureBegins()),
})

export function insertMeasurement(workspace: Workspace, assetId: number, facts: MeasurementFacts) {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO measurements (asset_id, time, spaced, file, rpm, load, drive_hz, group_name,
         later_piece, complete, future)
       VALUES (?, @time, @spaced, @file, @rpm, @load, @driveHz, @group,
         @laterPiece, @complete, @future)`,
    )
    .run(assetId, rowOf(facts))
  return Number(lastInsertRowid)
}

/** Gives a measurement the facts that it lacks. One that lacks none of them is not written to. */
export function fillInFacts(workspace: Workspace, id: number, facts: MeasurementFacts): void {
  workspace
    .sql(
      `UPDATE measurements SET spaced = iif(time IS NULL, @spaced, spaced),
         future = iif(time IS NULL, @future, future), time = coalesce(time, @time),
         rpm = coalesce(rpm, @rpm), load = coalesce(load, @load),
         drive_hz = coalesce(drive_hz, @driveHz), group_name = coalesce(group_name, @group)
       WHERE id = ? AND (time IS NULL AND @time NOT NULL OR rpm IS NULL AND @rpm NOT NULL
         OR load IS NULL AND @load NOT NULL OR drive_hz IS NULL AND @driveHz NOT NULL
         OR group_name IS NULL AND @group NOT NULL)`,
    )
    .run(id, rowOf(facts))
}

/** Gives a measurement a speed or load that it lacks, or `replaces` it. False where it stays. */
export function lendFact(
  workspace: Workspace,
  id: number,
  fact: 'rpm' | 'load' | 'driveHz',
  value: number,
  replaces: boolean,
): boolean {
  const column = fact === 'driveHz' ? 'drive_hz' : fact
  const isFree = replaces ? 'speed_origin IS NULL' : `${column} IS NULL`
  const { changes } = workspace
    .sql(`UPDATE measurements SET ${column} = ? WHERE id = ? AND ${isFree}`)
    .run(value, id)
  if (changes > 0) forgetAssessments(workspace, id)
  return changes > 0
}

/** The measurement within a visit's length, with the moment of it that is nearest to `time`. */
export const nearestMeasurement = (workspace: Workspace, assetId: number, time: number) =>
  workspace
    .sql<{ id: number; time: number }>(
      `SELECT * FROM (
         SELECT id, max(time, min(@time, coalesce(until, time))) AS time FROM measurements
         WHERE asset_id = @assetId AND NOT spaced
           AND time BETWEEN @time - ${VISIT_MS} AND @time + ${VISIT_MS}
       ) ORDER BY abs(time - @time) LIMIT 1`,
    )
    .get({ assetId, time })

/** Writes a measurement's facts into the readings that go by them, before either changes. */
export function keepOwnFacts(workspace: Workspace, id: number): void {
  const unstated = 'FROM measurements m WHERE m.id = ? AND measurement_id = m.id AND r.time IS NULL'
  for (const table of ['waveforms', 'spectra']) {
    workspace
      .sql(
        `UPDATE ${table} AS r SET time = m.time, file = m.file, load = m.load,
           drive_hz = m.drive_hz, rpm = iif(m.speed_origin IS NULL, m.rpm, m.stated_rpm)
         ${unstated}`,
      )
      .run(id)
  }
  workspace.sql(`UPDATE frames AS r SET time = m.time ${unstated}`).run(id)
}

/**
 * Gives a measurement the time and file of its earliest reading, and the first speed and load that
 * any states. Frames count only where it has nothing else. After a loss, nothing of the lost stays.
 */
export function takeFactsFromReadings(workspace: Workspace, id: number, after: 'gain' | 'loss') {
  forgetAssessments(workspace, id)
  if (after === 'loss' && speedOriginOf(workspace, id) === 'tachometer')
    replaceSpeed(workspace, id, null, null)
  const stated = 'rpm, load, drive_hz AS driveHz, 0 AS isFrame'
  const readings = workspace
    .sql<Facts & { isFrame: number }>(
      `SELECT time, file, ${stated} FROM waveforms WHERE measurement_id = @id
       UNION ALL SELECT time, file, ${stated} FROM spectra WHERE measurement_id = @id
       UNION ALL SELECT DISTINCT time, file, ${stated} FROM overall_values
         LEFT JOIN value_batches b ON b.id = batch_id WHERE measurement_id = @id
       UNION ALL SELECT time, file, NULL, NULL, NULL, 1 FROM frames WHERE measurement_id = @id
       ORDER BY isFrame, time, file`,
    )
    .all({ id })
  const [{ time, file, isFrame }] = readings
  // It was recorded together with what the measurement already goes by.
  if (time === null) return
  const last = readings.findLast((one) => one.isFrame === isFrame)!.time!
  const first = (fact: keyof Facts) => readings.find((one) => one[fact] !== null)?.[fact] ?? null
  const or = (held: string) => (after === 'gain' ? held : 'NULL')
  workspace
    .sql(
      `UPDATE measurements SET time = @time, until = @until, file = @file,
         load = coalesce(@load, ${or('load')}), drive_hz = coalesce(@driveHz, ${or('drive_hz')}),
         stated_rpm = iif(speed_origin IS NULL, NULL, coalesce(@rpm, ${or('stated_rpm')})),
         rpm = iif(speed_origin IN ('engineer', 'tachometer'), rpm, coalesce(@rpm, ${or('rpm')}))
       WHERE id = @id`,
    )
    .run({
      id,
      time,
      file,
      until: last > time && !isFrame ? last : null,
      rpm: first('rpm'),
      load: first('load'),
      driveHz: first('driveHz'),
    })
}

/** An answer that was given from other sensors than a measurement now has is out of date. */
export function forgetAssessments(workspace: Workspace, measurementId: number): void {
  workspace.sql('DELETE FROM assessments WHERE measurement_id = ?').run(measurementId)
}

export const isUnusedSensor = (workspace: Workspace, id: number) =>
  workspace
    .sql(
      `SELECT 1 FROM sensors s WHERE id = ?
       AND NOT EXISTS (SELECT 1 FROM waveforms WHERE sensor_id = s.id)
       AND NOT EXISTS (SELECT 1 FROM frames WHERE sensor_id = s.id)
       AND NOT EXISTS (SELECT 1 FROM spectra WHERE sensor_id = s.id)
       AND NOT EXISTS (SELECT 1 FROM measurements m CROSS JOIN overall_values
         ON measurement_id = m.id AND sensor_id = s.id WHERE m.asset_id = s.asset_id)`,
    )
    .get(id) !== undefined

/** An unused sensor would hold on to its unit, which may be the very mistake that was removed. */
export function deleteUnusedSensors(workspace: Workspace, ids: number[]): void {
  for (const id of ids) {
    if (isUnusedSensor(workspace, id)) workspace.sql('DELETE FROM sensors WHERE id = ?').run(id)
  }
}
