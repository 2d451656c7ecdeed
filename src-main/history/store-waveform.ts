import { createHash } from 'node:crypto'
import { convertWaveform, storedUnit } from '../signal/convert.ts'
import { indicators } from '../signal/indicators.ts'
import { UserError } from '../user-error.ts'
import { UNITS, type Capture, type Waveform } from '../vocabulary.ts'
import { ensureSensor, type Sensor } from './assets.ts'
import { toBlob } from './blobs.ts'
import type { Facts } from './readings.ts'
import type { PreparedFrame } from './store-frame.ts'
import type { Workspace } from './workspace.ts'

type Origin = Capture & { spaced: boolean; file: string | null; repeats?: Map<string, number> }

export interface PreparedWaveform {
  sensor: Sensor
  waveform: Waveform
  values: ReturnType<typeof indicators>
  digest: Buffer
  /** A waveform that the asset already holds with the same samples. */
  twin: Twin | undefined
}

interface Twin {
  id: number
  time: number | null
  rateHz: number
}

export function prepareWaveforms(workspace: Workspace, assetId: number, measurement: Origin) {
  const seen = new Set<number>()
  return measurement.waveforms.map((given): PreparedWaveform => {
    const name = given.sensor
    const sensor = sensorOfWaveform(workspace, assetId, given)
    if (seen.has(sensor.id)) {
      throw new UserError(
        `Two channels of one measurement are both named "${name}".`,
        'Give each sensor its own name, or each file its own time.',
      )
    }
    seen.add(sensor.id)
    const waveform = convertWaveform(given, sensor)
    const values = indicators(waveform)
    const hash = createHash('sha256').update(toBlob(given.samples))
    // Every dead record looks alike, so only its name and clock time tell it from another.
    if (values.rms === 0)
      hash.update(`${measurement.file} ${measurement.spaced || measurement.time}`)
    if (measurement.repeats) {
      // A steady tone gives equal pieces, which are no copies of each other.
      const key = `${hash.copy().digest('hex')} ${name}`
      const earlier = measurement.repeats.get(key) ?? 0
      measurement.repeats.set(key, earlier + 1)
      if (earlier > 0) hash.update(`repeat ${earlier}`)
    }
    const digest = hash.digest().subarray(0, 16)
    const twin = findTwin(workspace, assetId, sensor, digest)
    return { sensor, waveform, values, digest, twin }
  })
}

/** The sensor's own latest, or else another sensor's. Sorting in SQL is slow even where none is. */
function findTwin(workspace: Workspace, assetId: number, sensor: Sensor, digest: Buffer) {
  const twins = workspace
    .sql<Twin & { sensorId: number }>(
      `SELECT m.id, coalesce(w.time, m.time) AS time, w.rate_hz AS rateHz, w.sensor_id AS sensorId
       FROM waveforms w INDEXED BY waveforms_by_digest
       JOIN measurements m ON m.id = w.measurement_id
       WHERE w.digest = ? AND m.asset_id = ?`,
    )
    .all(digest, assetId)
  return twins.findLast(({ sensorId }) => sensorId === sensor.id) ?? twins.at(-1)
}

/** The stored measurement that these waveforms or frames repeat, if there is one. */
export function earlierCopy(prepared: PreparedWaveform[], frames: PreparedFrame[]) {
  // A temperature or a speed can read the same twice by chance. A live vibration record cannot.
  const telling = prepared.filter(
    ({ waveform, values }) => values.rms > 0 && ['vibration', 'sound'].includes(waveform.kind),
  )
  const witnesses = telling.length + frames.length > 0 ? telling : prepared
  const repeated = witnesses.find(({ twin }) => twin)
  if (!repeated?.twin) {
    // New waveforms beside a picture that has frozen are a new measurement.
    const isNew = prepared.some(({ twin }) => !twin)
    return frames.find(({ twin }) => twin && !(isNew && twin.hasWaveforms))?.twin
  }
  const { twin, waveform } = repeated
  if (Math.abs(twin.rateHz / waveform.rateHz - 1) > 1e-3) {
    throw new UserError(
      `These samples are already stored at ${twin.rateHz} Hz, and are now given as ${waveform.rateHz} Hz.`,
      'If the stored rate is the wrong one, import the files into a new asset.',
    )
  }
  return twin
}

export function missingWaveforms(workspace: Workspace, id: number, prepared: PreparedWaveform[]) {
  const held = workspace
    .sql<{ sensorId: number; digest: Buffer; rms: number }>(
      'SELECT sensor_id AS sensorId, digest, rms FROM waveforms WHERE measurement_id = ?',
    )
    .all(id)
  return prepared.filter(({ sensor, digest, values }) => {
    const sameSensor = held.find(({ sensorId }) => sensorId === sensor.id)
    if (!sameSensor) return !held.some((other) => other.digest.equals(digest))
    if (Math.abs(sameSensor.rms - values.rms) <= 1e-4 * values.rms) return false
    throw new UserError(
      `This measurement is already stored, with other values or another unit for "${sensor.name}".`,
      'If the stored one is wrong, import the files into a new asset.',
    )
  })
}

/** Values and spectra have units of their own, so a sensor takes that of its first waveform. */
function sensorOfWaveform(workspace: Workspace, assetId: number, given: Waveform): Sensor {
  const [{ sensor: name, kind }, unit] = [given, storedUnit(given.unit)]
  const sensor = ensureSensor(workspace, assetId, { name, kind, unit })
  const isOpen = [unit, sensor.unit].every((one) => UNITS[one].kind === 'vibration')
  if (unit === sensor.unit || !isOpen) return sensor
  const { changes } = workspace
    .sql(
      `UPDATE sensors SET unit = ?
       WHERE id = ? AND NOT EXISTS (SELECT 1 FROM waveforms WHERE sensor_id = sensors.id)`,
    )
    .run(unit, sensor.id)
  return changes > 0 ? { ...sensor, unit } : sensor
}

export function insertWaveform(
  workspace: Workspace,
  measurementId: number,
  { sensor, waveform, values, digest }: PreparedWaveform,
  own: Facts,
): void {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO waveforms (measurement_id, sensor_id, rate_hz, sample_count, digest, mean, rms,
         peak, kurtosis, velocity_rms, slow_velocity_rms, flaw, time, file, rpm, load, drive_hz)
       VALUES (?, ?, ?, ?, ?, @mean, @rms, @peak, @kurtosis, @velocityRms, @slowVelocityRms, @flaw,
         @time, @file, @rpm, @load, @driveHz)`,
    )
    .run(measurementId, sensor.id, waveform.rateHz, waveform.samples.length, digest, {
      ...values,
      ...own,
    })
  workspace
    .sql('INSERT INTO waveform_samples VALUES (?, ?)')
    .run(lastInsertRowid, toBlob(waveform.samples))
}
