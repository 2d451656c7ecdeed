import { createHash } from 'node:crypto'
import { convertWaveform } from '../signal/convert.ts'
import { indicators } from '../signal/indicators.ts'
import { UserError } from '../user-error.ts'
import type { Capture, Waveform } from '../vocabulary.ts'
import { ensureSensor, type Sensor } from './assets.ts'
import { toBlob } from './blobs.ts'
import { findPartner, forgetAssessments, type Partner } from './pairing.ts'
import { insertFrame, missingFrames, prepareFrames, type PreparedFrame } from './store-frame.ts'
import { readTachometer } from './speeds.ts'
import type { Workspace } from './workspace.ts'

export interface NewMeasurement extends Capture {
  spaced: boolean
  file: string | null
  group: string | null
  /** In place of `PAIRING_SECONDS`. */
  pairWithinSeconds?: number
  /** Shared by the pieces of one recording: how often each sensor's samples have come so far. */
  repeats?: Map<string, number>
}

export interface Stored {
  id: number
  time: number | null
  /** The asset already held every one of its waveforms and frames. */
  duplicate: boolean
  /** It joined a measurement that was recorded apart, at nearly the same time. */
  paired: boolean
}

interface PreparedWaveform {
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

/**
 * Stores a measurement whole or not at all, and the same data only once. Where the asset holds some
 * of its data already, that measurement gains whatever waveforms, frames and facts it lacked.
 * Frames alone join the waveforms that are nearest in time, and the other way round.
 */
export function storeMeasurement(
  workspace: Workspace,
  assetId: number,
  measurement: NewMeasurement,
): Stored {
  return workspace.transaction(() => {
    const waveforms = prepareWaveforms(workspace, assetId, measurement)
    const frames = prepareFrames(workspace, assetId, measurement)
    const copy = earlierCopy(waveforms, frames)
    const partner = copy ? undefined : findPartner(workspace, assetId, measurement)
    const host = copy ?? partner?.host
    const id = host?.id ?? insertMeasurement(workspace, assetId, measurement)
    if (partner) regroup(workspace, assetId, id, partner, measurement)

    const newWaveforms = host ? missingWaveforms(workspace, id, waveforms) : waveforms
    const newFrames = host ? missingFrames(workspace, id, frames) : frames
    for (const waveform of newWaveforms) insertWaveform(workspace, id, waveform)
    for (const frame of newFrames) insertFrame(workspace, assetId, id, frame)
    const duplicate = copy !== undefined && newWaveforms.length + newFrames.length === 0
    if (host) {
      if (!duplicate) forgetAssessments(workspace, id)
      fillInFacts(workspace, id, measurement)
      for (const { sensor } of [...waveforms, ...frames]) dropIfUnused(workspace, sensor)
    }
    if (newWaveforms.some(({ sensor }) => sensor.kind === 'speed'))
      readTachometer(workspace, assetId)
    return { id, time: (host ?? measurement).time, duplicate, paired: partner !== undefined }
  })
}

/** Makes the measurement `id` ready for what pairs in it. It goes by its waveforms' time and file. */
function regroup(
  workspace: Workspace,
  assetId: number,
  id: number,
  { taken, displaced }: Partner,
  measurement: NewMeasurement,
) {
  const move = workspace.sql('UPDATE frames SET measurement_id = ? WHERE id = ?')
  for (const frame of taken) {
    move.run(id, frame.id)
    forgetAssessments(workspace, frame.measurementId)
  }
  for (const { id: frameId, time, file } of displaced) {
    const alone = { ...measurement, time, file, rpm: null, load: null }
    move.run(insertMeasurement(workspace, assetId, alone), frameId)
  }
  if (measurement.waveforms.length === 0) return
  workspace
    .sql(
      `UPDATE measurements SET time = @time, file = @file, rpm = coalesce(@rpm, rpm),
         load = coalesce(@load, load)
       WHERE id = ?`,
    )
    .run(id, factsOf(measurement))
}

function prepareWaveforms(workspace: Workspace, assetId: number, measurement: NewMeasurement) {
  const seen = new Set<number>()
  return measurement.waveforms.map((given): PreparedWaveform => {
    const { sensor: name, kind, unit } = given
    const sensor = ensureSensor(workspace, assetId, { name, kind, unit })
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
      `SELECT m.id, m.time, w.rate_hz AS rateHz, w.sensor_id AS sensorId
       FROM waveforms w INDEXED BY waveforms_by_digest
       JOIN measurements m ON m.id = w.measurement_id
       WHERE w.digest = ? AND m.asset_id = ?`,
    )
    .all(digest, assetId)
  return twins.findLast(({ sensorId }) => sensorId === sensor.id) ?? twins.at(-1)
}

/** The stored measurement that these waveforms or frames repeat, if there is one. */
function earlierCopy(prepared: PreparedWaveform[], frames: PreparedFrame[]) {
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

function missingWaveforms(workspace: Workspace, id: number, prepared: PreparedWaveform[]) {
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

function fillInFacts(workspace: Workspace, id: number, measurement: NewMeasurement) {
  workspace
    .sql(
      `UPDATE measurements SET spaced = iif(time IS NULL, @spaced, spaced),
         time = coalesce(time, @time), rpm = coalesce(rpm, @rpm), load = coalesce(load, @load),
         group_name = coalesce(group_name, @group)
       WHERE id = ?`,
    )
    .run(id, factsOf(measurement))
}

function factsOf({ time, spaced, file, rpm, load, group }: NewMeasurement) {
  return { time: time && Math.round(time), spaced: Number(spaced), file, rpm, load, group }
}

/** A repeat under another sensor name must not leave that name behind. */
function dropIfUnused(workspace: Workspace, sensor: Sensor) {
  workspace
    .sql(
      `DELETE FROM sensors WHERE id = ?
       AND NOT EXISTS (SELECT 1 FROM waveforms WHERE sensor_id = sensors.id)
       AND NOT EXISTS (SELECT 1 FROM frames WHERE sensor_id = sensors.id)`,
    )
    .run(sensor.id)
}

function insertMeasurement(workspace: Workspace, assetId: number, measurement: NewMeasurement) {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO measurements (asset_id, time, spaced, file, rpm, load, group_name)
       VALUES (?, @time, @spaced, @file, @rpm, @load, @group)`,
    )
    .run(assetId, factsOf(measurement))
  return Number(lastInsertRowid)
}

function insertWaveform(workspace: Workspace, measurementId: number, prepared: PreparedWaveform) {
  const { sensor, waveform, values, digest } = prepared
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO waveforms (measurement_id, sensor_id, rate_hz, sample_count, digest, mean, rms,
         peak, kurtosis, velocity_rms, slow_velocity_rms, flaw)
       VALUES (?, ?, ?, ?, ?, @mean, @rms, @peak, @kurtosis, @velocityRms, @slowVelocityRms, @flaw)`,
    )
    .run(measurementId, sensor.id, waveform.rateHz, waveform.samples.length, digest, values)
  workspace
    .sql('INSERT INTO waveform_samples VALUES (?, ?)')
    .run(lastInsertRowid, toBlob(waveform.samples))
}
