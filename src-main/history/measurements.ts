import { UserError } from '../user-error.ts'
import type { Flaw, Waveform } from '../vocabulary.ts'
import { floatsFromBlob } from './blobs.ts'
import type { Workspace } from './workspace.ts'

/** A stored waveform without its samples. Amplitudes are in the sensor's unit. */
export interface WaveformSummary {
  id: number
  sensor: string
  rateHz: number
  sampleCount: number
  mean: number
  /** About the mean, as is `peak`. */
  rms: number
  peak: number
  kurtosis: number
  /** mm/s over 10–1000 Hz, and over 2–1000 Hz. */
  velocityRms: number | null
  slowVelocityRms: number | null
  flaw: Flaw | null
}

export interface Measurement {
  id: number
  time: number | null
  /** The time comes from a stated interval: its spacing is real, its date is not. */
  spaced: boolean
  file: string | null
  rpm: number | null
  load: number | null
  group: string | null
  /** Vibration and sound only. */
  waveforms: WaveformSummary[]
}

type MeasurementRow = Omit<Measurement, 'spaced' | 'waveforms'> & { spaced: number }

const MEASUREMENT_COLUMNS = 'id, time, spaced, file, rpm, load, group_name AS "group"'

/** In time order. An undated one comes after everything that was stored before it. */
export function listMeasurements(workspace: Workspace, assetId: number): Measurement[] {
  const rows = workspace
    .sql<MeasurementRow>(
      `SELECT ${MEASUREMENT_COLUMNS} FROM measurements WHERE asset_id = ?
       ORDER BY coalesce(time, max(time) OVER (ORDER BY id)), id`,
    )
    .all(assetId)
  return withWaveforms(workspace, rows, 'asset_id', assetId)
}

export function getMeasurement(workspace: Workspace, id: number) {
  const row = workspace
    .sql<MeasurementRow & { assetId: number }>(
      `SELECT ${MEASUREMENT_COLUMNS}, asset_id AS assetId FROM measurements WHERE id = ?`,
    )
    .get(id)
  if (!row) throw new UserError('That measurement is not in this workspace.', 'Choose another.')
  return { ...withWaveforms(workspace, [row], 'id', id)[0], assetId: row.assetId }
}

function withWaveforms(
  workspace: Workspace,
  rows: MeasurementRow[],
  column: 'asset_id' | 'id',
  value: number,
): Measurement[] {
  const byId = new Map<number, Measurement>(
    rows.map((row) => [row.id, { ...row, spaced: row.spaced === 1, waveforms: [] }]),
  )
  const waveforms = workspace
    .sql<WaveformSummary & { measurementId: number }>(
      `SELECT w.id, m.id AS measurementId, s.name AS sensor, rate_hz AS rateHz,
         sample_count AS sampleCount, mean, rms, peak, kurtosis, velocity_rms AS velocityRms,
         slow_velocity_rms AS slowVelocityRms, flaw
       FROM measurements m
       JOIN waveforms w ON w.measurement_id = m.id
       JOIN sensors s ON s.id = w.sensor_id
       WHERE m.${column} = ? AND s.kind IN ('vibration', 'sound')`,
    )
    .all(value)
  // A measurement that another process stored between the two queries is not in the map.
  for (const waveform of waveforms) byId.get(waveform.measurementId)?.waveforms.push(waveform)
  return [...byId.values()]
}

export function countMeasurements(workspace: Workspace, assetId: number) {
  return workspace
    .sql<{ count: number; lastTime: number | null }>(
      'SELECT count(*) AS count, max(time) AS lastTime FROM measurements WHERE asset_id = ?',
    )
    .get(assetId)!
}

export function loadWaveform(workspace: Workspace, waveformId: number): Waveform {
  const row = workspace
    .sql<Omit<Waveform, 'samples'> & { samples: Buffer }>(
      `SELECT s.name AS sensor, s.kind, s.unit, w.rate_hz AS rateHz, samples
       FROM waveforms w
       JOIN sensors s ON s.id = w.sensor_id
       JOIN waveform_samples ON waveform_id = w.id
       WHERE w.id = ?`,
    )
    .get(waveformId)!
  return { ...row, samples: floatsFromBlob(row.samples) }
}

export const recordOf = ({ waveforms }: Measurement, sensor: string) =>
  waveforms.find((record) => record.sensor === sensor)
