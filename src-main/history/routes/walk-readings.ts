import { UserError } from '../../user-error.ts'
import type { Capture } from '../../vocabulary.ts'
import { listEvents } from '../events.ts'
import { gradesNumbered } from '../health/grades.ts'
import { insertMeasurement, takeFactsFromReadings } from '../readings.ts'
import { replaceSpeed } from '../speeds.ts'
import { destinationsOf, insertValues } from '../store-values.ts'
import { insertWaveform, prepareWaveforms } from '../store-waveform.ts'
import type { Workspace } from '../workspace.ts'
import type { WalkPoint } from './walks.ts'

/** One point's waveform, or its typed values. */
export type Take = Capture & { time: number }

/** By this the engine knows the readings of a portable sensor. */
const FILE = 'round'

/** A long break, but not a night: the machine may be another by then. */
const LONGEST_VISIT_MS = 6 * 3_600_000

/**
 * The measurement that a machine's readings on this walk go into, or null for a new one. A reading
 * never joins one from before work on the machine, where it would stand for the past, nor one
 * that has been excluded.
 */
export function visitOf(workspace: Workspace, walkId: number, assetId: number, time: number) {
  const work = listEvents(workspace, assetId).findLast(({ kind }) => kind !== 'inspection')
  const id = workspace
    .sql<number>(
      `SELECT m.id FROM walk_points p JOIN measurements m ON m.id = measurement_id
       WHERE walk_id = ? AND p.asset_id = ? AND m.time >= ?
         AND NOT EXISTS (SELECT 1 FROM labels WHERE measurement_id = m.id AND field = 'excluded')
       ORDER BY m.time DESC`,
    )
    .pluck()
    .get(walkId, assetId, Math.max(time - LONGEST_VISIT_MS, work?.time ?? 0))
  return id ?? null
}

/** Stores a take in its machine's measurement, in place of the same reading there. */
export function placeTake(workspace: Workspace, walkId: number, point: WalkPoint, take: Take) {
  const { assetId } = point
  const facts = { time: take.time, file: FILE, rpm: take.rpm, load: take.load, driveHz: null }
  const measurementId =
    visitOf(workspace, walkId, assetId, take.time) ??
    insertMeasurement(workspace, assetId, {
      ...facts,
      group: null,
      spaced: false,
      complete: true,
      isTimeChecked: true,
    })

  const waveforms = prepareWaveforms(workspace, assetId, { ...take, spaced: false, file: null })
  for (const prepared of waveforms) {
    deleteWaveform(workspace, readingsAt(workspace, measurementId, prepared.sensor.id).waveformId)
    insertWaveform(workspace, measurementId, prepared, facts)
  }

  const typed = take.values ?? []
  const values = destinationsOf(workspace, assetId, typed).map(({ convert, ...where }, at) => {
    if (readingsAt(workspace, measurementId, where.sensor.id).waveformId !== null) {
      throw new UserError(
        `"${where.sensor.name}" has just been read with the sensor, whose values go first.`,
        'Give the typed value a sensor name of its own.',
      )
    }
    workspace
      .sql('DELETE FROM overall_values WHERE (measurement_id, sensor_id, indicator) = (?, ?, ?)')
      .run(measurementId, where.sensor.id, where.indicator)
    return { ...where, value: convert(typed[at].value), twin: undefined }
  })
  insertValues(workspace, { assetId, measurementId }, values, facts)

  takeFactsFromReadings(workspace, measurementId, 'gain')
  if (point.rpm !== null) replaceSpeed(workspace, measurementId, point.rpm, 'engineer')
  return { measurementId, sensorId: [...waveforms, ...values][0].sensor.id }
}

function deleteWaveform(workspace: Workspace, id: number | null): void {
  for (const table of ['feature_cache', 'waveform_samples']) {
    workspace.sql(`DELETE FROM ${table} WHERE waveform_id = ?`).run(id)
  }
  workspace.sql('DELETE FROM waveforms WHERE id = ?').run(id)
}

/** A sensor's records in a measurement. Thinning may have taken a waveform's samples. */
export const readingsAt = (workspace: Workspace, measurementId: number, sensorId: number) =>
  workspace
    .sql<{ waveformId: number | null; hasSamples: number; spectrumId: number | null }>(
      `SELECT w.id AS waveformId, s.id AS spectrumId,
         EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = w.id) AS hasSamples
       FROM (SELECT ? AS measurement_id, ? AS sensor_id)
       LEFT JOIN waveforms w USING (measurement_id, sensor_id)
       LEFT JOIN spectra s USING (measurement_id, sensor_id)`,
    )
    .get(measurementId, sensorId)!

/** A point's last sound reading of the running machine, or the last before one measurement. */
export function lastSoundGrade(
  workspace: Workspace,
  { assetId, sensor }: Pick<WalkPoint, 'assetId' | 'sensor'>,
  before: number | null = null,
) {
  const found = workspace
    .sql<{ sensorId: number; number: number }>(
      `SELECT sensor_id AS sensorId, number FROM grades
       WHERE sensor_id = (SELECT id FROM sensors WHERE asset_id = @assetId AND name = @sensor)
         AND number > 0 AND judged AND problem IS NULL AND measurement_id IS NOT @before
         AND coalesce(time <= (SELECT time FROM measurements WHERE id = @before), 1)
       ORDER BY number DESC LIMIT 1`,
    )
    .get({ assetId, sensor, before })
  return found ? gradesNumbered(workspace, found.sensorId, [found.number])[0] : null
}
