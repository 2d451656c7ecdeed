import { onUserError, UserError } from '../user-error.ts'
import { OVERALL_UNITS } from '../vocabulary.ts'
import type { Flaw, OverallIndicator, OverallValue, Spectrum, Waveform } from '../vocabulary.ts'
import { listSensors } from './assets.ts'
import { floatsFromBlob } from './blobs.ts'
import { areLinesIntact, areSamplesIntact, damagedReading } from './damage.ts'
import { measurementIds } from './browse.ts'
import type { Workspace } from './workspace.ts'

/** When and how one reading was taken. In a visit that may differ from its measurement. */
export interface Taken {
  time: number | null
  file: string | null
  rpm: number | null
  load: number | null
}

/** A stored waveform without its samples. Amplitudes are in the sensor's unit. */
export interface WaveformSummary extends Taken {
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

export interface ValueSummary extends Taken, Omit<OverallValue, 'isPeak'> {
  indicator: OverallIndicator
}

/** A stored spectrum without its lines. */
export interface SpectrumSummary extends Taken, Omit<Spectrum, 'amplitudes'> {
  id: number
  lineCount: number
  /** Of all its lines, in its unit. */
  rms: number
}

export interface OtherReadings {
  values: ValueSummary[]
  spectra: SpectrumSummary[]
}

export interface Measurement {
  id: number
  time: number | null
  /** The time comes from a stated interval: its spacing is real, its date is not. */
  spaced: boolean
  file: string | null
  rpm: number | null
  load: number | null
  driveHz: number | null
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
  driveHz: number | null,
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
  time: number | null,
  file: string | null,
  rpm: number | null,
  load: number | null,
]

/** The speed of a reading `r` of the measurement `m`. */
const READING_RPM = `iif(m.speed_origin IN ('engineer', 'tachometer'), m.rpm, coalesce(r.rpm, m.rpm))`

const TAKEN = `coalesce(r.time, m.time) AS time, ${READING_RPM} AS rpm,
  coalesce(r.load, m.load) AS load`

/** In time order. An undated one comes after everything that is before it in the sequence. */
export function listMeasurements(workspace: Workspace, assetId: number): Measurement[] {
  const byId = selectMeasurements(workspace, assetId, 'asset_id', assetId)
  // One that another process stored between the two queries is not in the map.
  return measurementIds(workspace, assetId).flatMap((id) => byId.get(id) ?? [])
}

export function getMeasurement(workspace: Workspace, id: number) {
  const owner = workspace
    .sql<{ assetId: number }>('SELECT asset_id AS assetId FROM measurements WHERE id = ?')
    .get(id)
  if (!owner) throw new UserError('That measurement is not in this workspace.', 'Choose another.')
  return { ...selectMeasurements(workspace, owner.assetId, 'id', id).get(id)!, ...owner }
}

/** Rows come as arrays, which for a month of measurements is several times quicker. */
function selectMeasurements(
  workspace: Workspace,
  assetId: number,
  column: 'asset_id' | 'id',
  value: number,
): Map<number, Measurement> {
  const rows = workspace.sql<MeasurementRow>(
    `SELECT id, time, spaced, file, rpm, load, drive_hz, group_name
     FROM measurements WHERE ${column} = ?`,
  )
  const byId = new Map<number, Measurement>()
  for (const [id, time, spaced, file, rpm, load, driveHz, group] of rows.raw().all(value)) {
    byId.set(id, { id, time, spaced: spaced === 1, file, rpm, load, driveHz, group, waveforms: [] })
  }
  const sensors = new Map(gradableSensors(workspace, assetId).map(({ id, name }) => [id, name]))
  const waveforms = workspace.sql<WaveformRow>(
    `SELECT m.id, sensor_id, r.id, rate_hz, sample_count, mean, rms, peak, kurtosis, velocity_rms,
       slow_velocity_rms, flaw, r.time, r.file, ${READING_RPM}, r.load
     FROM measurements m JOIN waveforms r ON r.measurement_id = m.id WHERE m.${column} = ?`,
  )
  for (const row of waveforms.raw().all(value)) {
    const sensor = sensors.get(row[1])
    // A measurement that another process stored between the two queries is not in the map.
    const measurement = byId.get(row[0])
    if (sensor !== undefined) measurement?.waveforms.push(summaryOf(row, sensor, measurement))
  }
  return byId
}

function summaryOf(row: WaveformRow, sensor: string, measurement: Taken): WaveformSummary {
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
    time: row[12] ?? measurement.time,
    file: row[13] ?? measurement.file,
    rpm: row[14],
    load: row[15] ?? measurement.load,
  }
}

/** An asset's overall values and spectra, by the id of each measurement that has any. */
export const listOtherReadings = (workspace: Workspace, assetId: number) =>
  selectOtherReadings(workspace, 'asset_id', assetId)

export const otherReadingsOf = (workspace: Workspace, id: number): OtherReadings =>
  selectOtherReadings(workspace, 'id', id).get(id) ?? { values: [], spectra: [] }

function selectOtherReadings(workspace: Workspace, column: 'asset_id' | 'id', key: number) {
  const byId = new Map<number, OtherReadings>()
  const of = (id: number) => byId.get(id) ?? byId.set(id, { values: [], spectra: [] }).get(id)!
  const values = workspace.sql<ValueSummary & { owner: number }>(
    `SELECT m.id AS owner, s.name AS sensor, s.kind, s.unit, indicator, value, ${TAKEN},
       coalesce(b.file, m.file) AS file
     FROM measurements m CROSS JOIN overall_values r ON r.measurement_id = m.id
     JOIN sensors s ON s.id = r.sensor_id LEFT JOIN value_batches b ON b.id = r.batch_id
     WHERE m.${column} = ? AND indicator <> 'overRange'`,
  )
  for (const { owner, ...value } of values.iterate(key)) {
    value.unit = OVERALL_UNITS[value.indicator] ?? value.unit
    of(owner).values.push(value)
  }
  const spectra = workspace.sql<SpectrumRow & Taken & { owner: number; id: number }>(
    `SELECT m.id AS owner, r.id, ${SPECTRUM}, ${TAKEN}, coalesce(r.file, m.file) AS file
     FROM measurements m CROSS JOIN spectra r ON r.measurement_id = m.id
     JOIN sensors s ON s.id = r.sensor_id WHERE m.${column} = ?`,
  )
  for (const { owner, amplitudes, digest, ...spectrum } of spectra.iterate(key)) {
    const lines = floatsFromBlob(amplitudes)
    if (!areLinesIntact(lines, digest)) continue
    const power = lines.reduce((sum, line) => sum + line * line, 0) / spectrum.noiseBandwidth
    of(owner).spectra.push({ ...spectrum, lineCount: lines.length, rms: Math.sqrt(power) })
  }
  return byId
}

type SpectrumRow = Omit<Spectrum, 'amplitudes'> & { amplitudes: Buffer; digest: Buffer }

const SPECTRUM = `s.name AS sensor, s.kind, r.unit, first_hz AS firstHz, step_hz AS stepHz,
  noise_bandwidth AS noiseBandwidth, amplitudes, digest`

export function loadSpectrum(workspace: Workspace, spectrumId: number): Spectrum {
  const { digest, ...row } = workspace
    .sql<SpectrumRow>(
      `SELECT ${SPECTRUM} FROM spectra r JOIN sensors s ON s.id = r.sensor_id WHERE r.id = ?`,
    )
    .get(spectrumId)!
  const amplitudes = floatsFromBlob(row.amplitudes)
  if (!areLinesIntact(amplitudes, digest)) throw damagedReading(workspace, 'spectra', spectrumId)
  return { ...row, amplitudes }
}

/** Vibration and sound. */
export const gradableSensors = (workspace: Workspace, assetId: number) =>
  listSensors(workspace, assetId).filter(({ kind }) => kind === 'vibration' || kind === 'sound')

/** `lastTime` passes over measurements that are dated in the future. */
export function countMeasurements(workspace: Workspace, assetId: number) {
  return workspace
    .sql<{ count: number; lastTime: number | null }>(
      `SELECT (SELECT coalesce(max(measurement_count), 0) FROM assets WHERE id = @assetId) AS count,
         (SELECT max(time) FROM measurements WHERE asset_id = @assetId AND NOT future) AS lastTime`,
    )
    .get({ assetId })!
}

/** Those with a clock time in the span, whose null ends are open, and those with none. */
export const countInSpan = (
  workspace: Workspace,
  assetId: number,
  { from, to }: { from: number | null; to: number | null },
) =>
  workspace
    .sql<{ measurements: number; undated: number }>(
      `SELECT count(*) FILTER (WHERE NOT spaced AND time BETWEEN ? AND ?) AS measurements,
         count(*) FILTER (WHERE spaced OR time IS NULL) AS undated
       FROM measurements WHERE asset_id = ?`,
    )
    .get(from ?? -Infinity, to ?? Infinity, assetId)!

export const isFuture = (workspace: Workspace, id: number) =>
  workspace.sql('SELECT 1 FROM measurements WHERE id = ? AND future').get(id) !== undefined

/** Of the last reading of the latest measurement that is not dated in the future. */
export const latestTime = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<number>(
      `SELECT coalesce(until, time) FROM measurements
       WHERE asset_id = ? AND time NOT NULL AND NOT future ORDER BY time DESC LIMIT 1`,
    )
    .pluck()
    .get(assetId) ?? null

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
  const { mean, rms, ...row } = workspace
    .sql<Omit<Waveform, 'samples'> & { samples: Buffer; mean: number; rms: number }>(
      `SELECT s.name AS sensor, s.kind, s.unit, w.rate_hz AS rateHz, samples, mean, rms
       FROM waveforms w
       JOIN sensors s ON s.id = w.sensor_id
       JOIN waveform_samples ON waveform_id = w.id
       WHERE w.id = ?`,
    )
    .get(waveformId)!
  const samples = floatsFromBlob(row.samples)
  if (areSamplesIntact(samples, { mean, rms })) return { ...row, samples }
  throw damagedReading(workspace, 'waveforms', waveformId)
}

/** Null where its samples are damaged, for work that goes on without them as it does once thinned. */
export const loadIntactWaveform = (workspace: Workspace, waveformId: number) =>
  onUserError(
    () => loadWaveform(workspace, waveformId),
    () => null,
  )

export const recordOf = ({ waveforms }: Measurement, sensor: string) =>
  waveforms.find((record) => record.sensor === sensor)

export const lastMeasurementId = (workspace: Workspace) =>
  workspace.sql<number>('SELECT coalesce(max(id), 0) FROM measurements').pluck().get()!
