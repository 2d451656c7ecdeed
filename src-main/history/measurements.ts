import { UserError } from '../user-error.ts'
import type { Flaw, Waveform } from '../vocabulary.ts'
import { listSensors } from './assets.ts'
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

type MeasurementRow = [
  id: number,
  time: number | null,
  spaced: number,
  file: string | null,
  rpm: number | null,
  load: number | null,
  group: string | null,
]

type WaveformRow = [
  measurementId: number,
  sensorId: number,
  id: number,
  rateHz: number,
  sampleCount: number,
  mean: number,
  rms: number,
  peak: number,
  kurtosis: number,
  velocityRms: number | null,
  slowVelocityRms: number | null,
  flaw: Flaw | null,
]

/** In time order. An undated one comes after everything that was stored before it. */
export function listMeasurements(workspace: Workspace, assetId: number): Measurement[] {
  const stored = selectMeasurements(workspace, assetId, 'asset_id', assetId)
  let latest = -Infinity
  return stored
    .sort((a, b) => a.id - b.id)
    .map((measurement) => {
      latest = Math.max(latest, measurement.time ?? latest)
      return { measurement, order: measurement.time ?? latest }
    })
    .sort((a, b) => a.order - b.order || 0)
    .map(({ measurement }) => measurement)
}

export function getMeasurement(workspace: Workspace, id: number) {
  const owner = workspace
    .sql<{ assetId: number }>('SELECT asset_id AS assetId FROM measurements WHERE id = ?')
    .get(id)
  if (!owner) throw new UserError('That measurement is not in this workspace.', 'Choose another.')
  return { ...selectMeasurements(workspace, owner.assetId, 'id', id)[0], ...owner }
}

/** Rows come as arrays, which for a month of measurements is several times quicker. */
function selectMeasurements(
  workspace: Workspace,
  assetId: number,
  column: 'asset_id' | 'id',
  value: number,
): Measurement[] {
  const rows = workspace.sql<MeasurementRow>(
    `SELECT id, time, spaced, file, rpm, load, group_name FROM measurements WHERE ${column} = ?`,
  )
  const byId = new Map<number, Measurement>()
  for (const [id, time, spaced, file, rpm, load, group] of rows.raw().all(value)) {
    byId.set(id, { id, time, spaced: spaced === 1, file, rpm, load, group, waveforms: [] })
  }
  const sensors = new Map(gradableSensors(workspace, assetId).map(({ id, name }) => [id, name]))
  const waveforms = workspace.sql<WaveformRow>(
    `SELECT m.id, sensor_id, w.id, rate_hz, sample_count, mean, rms, peak, kurtosis, velocity_rms,
       slow_velocity_rms, flaw
     FROM measurements m JOIN waveforms w ON w.measurement_id = m.id WHERE m.${column} = ?`,
  )
  for (const row of waveforms.raw().all(value)) {
    const sensor = sensors.get(row[1])
    // A measurement that another process stored between the two queries is not in the map.
    if (sensor !== undefined) byId.get(row[0])?.waveforms.push(summaryOf(row, sensor))
  }
  return [...byId.values()]
}

function summaryOf(row: WaveformRow, sensor: string): WaveformSummary {
  const [, , id, rateHz, sampleCount, mean, rms, peak, kurtosis, velocityRms, slow, flaw] = row
  return {
    id,
    sensor,
    rateHz,
    sampleCount,
    mean,
    rms,
    peak,
    kurtosis,
    velocityRms,
    slowVelocityRms: slow,
    flaw,
  }
}

/** Vibration and sound. */
export const gradableSensors = (workspace: Workspace, assetId: number) =>
  listSensors(workspace, assetId).filter(({ kind }) => kind === 'vibration' || kind === 'sound')

export function countMeasurements(workspace: Workspace, assetId: number) {
  return workspace
    .sql<{ count: number; lastTime: number | null }>(
      `SELECT (SELECT coalesce(max(measurement_count), 0) FROM assets WHERE id = @assetId) AS count,
         (SELECT max(time) FROM measurements WHERE asset_id = @assetId) AS lastTime`,
    )
    .get({ assetId })!
}

/** Those of `ids` that are the asset's. */
export const speedsOf = (workspace: Workspace, assetId: number, ids: number[]) =>
  workspace
    .sql<Pick<Measurement, 'id' | 'rpm'>>(
      `SELECT id, rpm FROM measurements NOT INDEXED
       WHERE id IN (SELECT value FROM json_each(?)) AND asset_id = ?`,
    )
    .all(JSON.stringify(ids), assetId)

/** Zero where there is none. */
export const lastStoredId = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<{ id: number }>('SELECT coalesce(max(id), 0) AS id FROM measurements WHERE asset_id = ?')
    .get(assetId)!.id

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
