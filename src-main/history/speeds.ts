import { pulseRateHz } from '../signal/pulses.ts'
import { placementOf, shaftRatiosOf, type SpeedOrigin } from '../vocabulary.ts'
import type { Mark } from './imports.ts'
import { getMachine } from './machine.ts'
import { loadWaveform } from './measurements.ts'
import type { Workspace } from './workspace.ts'

type Origin = SpeedOrigin | 'unreadable'

/** A dead tachometer reads zero too, so the vibration is left to say whether the machine stood. */
const SLOWEST_RPM = 1

/** Measurements in one transaction: few enough not to hold up a recording. */
const BATCH = 200

export function speedOriginOf(workspace: Workspace, measurementId: number): Origin | null {
  return workspace
    .sql<{ origin: Origin | null }>('SELECT speed_origin AS origin FROM measurements WHERE id = ?')
    .get(measurementId)!.origin
}

/** Keeps the speed that the measurement came with, which also stays in force where `rpm` is null. */
export function replaceSpeed(
  workspace: Workspace,
  measurementId: number,
  rpm: number | null,
  origin: Origin | null,
): void {
  const stated = 'iif(speed_origin IS NULL, rpm, stated_rpm)'
  workspace
    .sql(
      `UPDATE measurements SET stated_rpm = ${stated}, rpm = coalesce(?, ${stated}),
         speed_origin = ? WHERE id = ?`,
    )
    .run(rpm, origin, measurementId)
  // A model's answer rests on the speed.
  workspace.sql('DELETE FROM assessments WHERE measurement_id = ?').run(measurementId)
}

/**
 * For a measurement whose readings have been given another speed. `shared` is that of those which go
 * by the measurement's own, if they were among them.
 */
export function restateSpeed(workspace: Workspace, measurementId: number, shared?: number | null) {
  const own = ['waveforms', 'spectra', 'overall_values'].map(
    (table) => `SELECT time, rpm FROM ${table} WHERE measurement_id = @id AND time NOT NULL`,
  )
  const first = workspace
    .sql<number>(`SELECT rpm FROM (${own.join(' UNION ALL ')}) WHERE rpm NOT NULL ORDER BY time`)
    .pluck()
    .get({ id: measurementId })
  workspace
    .sql(
      `UPDATE measurements SET stated_rpm = iif(speed_origin IS NULL, NULL, @rpm),
         rpm = iif(speed_origin IN ('engineer', 'tachometer'), rpm, @rpm) WHERE id = @id`,
    )
    .run({ id: measurementId, rpm: shared === undefined ? (first ?? null) : shared })
}

/** The speed of a measurement's records since a mark, or that an import filled in, was typed. */
export function markTypedSpeed(workspace: Workspace, id: number, importId: number, since: Mark) {
  for (const table of ['waveforms', 'spectra'] as const) {
    workspace
      .sql(
        `UPDATE ${table} SET typed_speed = 1 WHERE measurement_id = @id AND (id > ? OR rpm IS NULL
           AND (@id, 'rpm', @importId) IN (SELECT * FROM imported_facts WHERE measurement_id = @id))`,
      )
      .run(since[table], { id, importId })
  }
}

export function forgetTachometer(workspace: Workspace, assetId: number): void {
  const read = workspace
    .sql<{ id: number }>(
      `SELECT id FROM measurements
       WHERE asset_id = ? AND speed_origin IN ('tachometer', 'unreadable')`,
    )
    .all(assetId)
  for (const { id } of read) replaceSpeed(workspace, id, null, null)
}

/** Gives their speed to the measurements whose tachometer record has not been read yet. */
export function readTachometer(
  workspace: Workspace,
  assetId: number,
  onProgress?: (share: number) => void,
): void {
  const machine = getMachine(workspace, assetId)
  if (!machine.tachometer) return
  const { sensor, pulsesPerTurn } = machine.tachometer
  const ratio = shaftRatiosOf(machine.shafts).get(placementOf(machine, sensor).shaft)!
  const unread = unreadRecords(workspace, assetId, sensor)

  function rpmOf({ id, mean, unit, kept }: (typeof unread)[number]): number {
    if (pulsesPerTurn === null) return unit === 'rpm' ? Math.abs(mean) : 0
    if (!kept) return 0
    const { samples, rateHz } = loadWaveform(workspace, id)
    return (60 * (pulseRateHz(samples, rateHz) ?? 0)) / pulsesPerTurn
  }

  for (let first = 0; first < unread.length; first += BATCH) {
    onProgress?.(first / unread.length)
    const records = unread.slice(first, first + BATCH)
    const speeds = records.map((record) => Number((rpmOf(record) / ratio).toPrecision(6)))
    workspace.transaction(() => {
      for (const [at, { measurementId }] of records.entries()) {
        if (speeds[at] < SLOWEST_RPM) replaceSpeed(workspace, measurementId, null, 'unreadable')
        else replaceSpeed(workspace, measurementId, speeds[at], 'tachometer')
      }
    })
  }
}

function unreadRecords(workspace: Workspace, assetId: number, sensor: string) {
  return workspace
    .sql<{ id: number; measurementId: number; mean: number; unit: string; kept: number }>(
      `SELECT w.id, m.id AS measurementId, w.mean, s.unit,
         EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = w.id) AS kept
       FROM measurements m INDEXED BY measurements_at_stated_speed
       JOIN sensors s ON s.asset_id = m.asset_id AND s.name = ? AND s.kind = 'speed'
       JOIN waveforms w ON w.measurement_id = m.id AND w.sensor_id = s.id
       WHERE m.asset_id = ? AND m.speed_origin IS NULL`,
    )
    .all(sensor, assetId)
}
