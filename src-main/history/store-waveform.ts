import { createHash } from 'node:crypto'
import { win32 } from 'node:path'
import { convertWaveform, storedUnit } from '../signal/convert.ts'
import { indicators } from '../signal/indicators.ts'
import { UserError } from '../user-error.ts'
import { pieceOf, SAME_RATE, UNITS, type Capture, type Unit, type Waveform } from '../vocabulary.ts'
import { ensureSensor, type Sensor } from './assets.ts'
import { toBlob } from './blobs.ts'
import { digestOfBytes } from './damage.ts'
import { loadIntactWaveform } from './measurements.ts'
import { CORRECT_IT, forgetAssessments, type Facts } from './readings.ts'
import type { PreparedFrame } from './store-frame.ts'
import type { Workspace } from './workspace.ts'

type Origin = Capture & { spaced: boolean; file: string | null; repeats?: Map<string, number> }

export interface PreparedWaveform {
  sensor: Sensor
  waveform: Waveform
  values: ReturnType<typeof indicators>
  digest: Buffer
  givenUnit: Unit
  /** A waveform that the asset already holds with the same samples. */
  twin: Twin | undefined
}

interface Twin {
  id: number
  time: number | null
  rateHz: number
  /** Where one of the two was cut off. A stored one that was has now been made whole. */
  cutOff?: 'stored' | 'given'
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
    const digest = waveformDigest(given, values.rms === 0, measurement)
    const prepared = { sensor, waveform, values, digest, givenUnit: given.unit }
    const twin =
      findTwin(workspace, assetId, sensor, digest) ??
      completeCutCopy(workspace, prepared, measurement.file)
    return { ...prepared, twin }
  })
}

/** What a record is known again by. */
export function waveformDigest({ sensor, samples }: Waveform, isFlat: boolean, origin: Origin) {
  const hash = createHash('sha256').update(toBlob(samples))
  // Every dead record looks alike, so only its name and clock time tell it from another.
  if (isFlat) hash.update(`${origin.file} ${origin.spaced || origin.time}`)
  if (origin.repeats) {
    // A steady tone gives equal pieces, which are no copies of each other.
    const key = `${hash.copy().digest('hex')} ${sensor}`
    const earlier = origin.repeats.get(key) ?? 0
    origin.repeats.set(key, earlier + 1)
    if (earlier > 0) hash.update(`repeat ${earlier}`)
  }
  return hash.digest().subarray(0, 16)
}

const openingOf = ({ samples }: Waveform) =>
  digestOfBytes(toBlob(samples.subarray(0, 8))).subarray(0, 8)

/** Windows' rule knows either slash. */
function placeInFile(name: string | null): string {
  const { file, fromMs, toMs } = pieceOf(name ?? '')
  return `${win32.basename(file)} ${toMs && fromMs}`
}

/**
 * A file that was read while it was still being copied is the start of the whole one. Finds such a
 * pair under one file name, and leaves the longer stored.
 */
function completeCutCopy(
  workspace: Workspace,
  prepared: Omit<PreparedWaveform, 'twin'>,
  file: string | null,
): Twin | undefined {
  const { sensor, waveform, values } = prepared
  if (file === null || values.rms === 0) return undefined
  const { length } = waveform.samples
  const select = (comparison: string) =>
    `SELECT m.id, w.id AS waveformId, coalesce(w.time, m.time) AS time, rate_hz AS rateHz,
       coalesce(w.file, m.file) AS file, sample_count AS length
     FROM waveforms w INDEXED BY waveforms_by_opening JOIN measurements m ON m.id = measurement_id
     WHERE opening = @opening AND sample_count ${comparison} @length AND sensor_id = @sensorId
       AND EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = w.id)`
  const copy = workspace
    .sql<Twin & { waveformId: number; file: string | null; length: number }>(
      `${select('<')} UNION ALL ${select('>')}`,
    )
    .all({ opening: openingOf(waveform), length, sensorId: sensor.id })
    .find((other) => {
      if (placeInFile(other.file) !== placeInFile(file)) return false
      // The cut may have gone through the last number.
      const shared = Math.min(length, other.length) - 1
      const start = ({ samples }: Waveform) => toBlob(samples.subarray(0, shared))
      const held = loadIntactWaveform(workspace, other.waveformId)
      return held !== null && start(held).equals(start(waveform))
    })
  if (!copy || copy.length > length) return copy && { ...copy, cutOff: 'given' }
  rewriteWaveform(workspace, copy.waveformId, prepared)
  forgetAssessments(workspace, copy.id)
  return { ...copy, cutOff: 'stored' }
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
  if (Math.abs(twin.rateHz / waveform.rateHz - 1) > SAME_RATE) {
    throw new UserError(
      `These samples are already stored at ${twin.rateHz} Hz, and are now given as ${waveform.rateHz} Hz.`,
      CORRECT_IT,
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
  return prepared.filter(({ sensor, digest, values, twin }) => {
    if (twin?.cutOff) return false
    const sameSensor = held.find(({ sensorId }) => sensorId === sensor.id)
    if (!sameSensor) return !held.some((other) => other.digest.equals(digest))
    if (Math.abs(sameSensor.rms - values.rms) <= 1e-4 * values.rms) return false
    throw new UserError(
      `This measurement is already stored, with other values or another unit for "${sensor.name}".`,
      CORRECT_IT,
    )
  })
}

/** A waveform that was stored without the unit that it came in gets that from its copy. */
export function fillInUnits(workspace: Workspace, id: number, copies: PreparedWaveform[]): void {
  const fill = workspace.sql(
    `UPDATE waveforms SET given_unit = ?
     WHERE measurement_id = ? AND sensor_id = ? AND digest = ? AND given_unit IS NULL`,
  )
  for (const { givenUnit, sensor, digest } of copies) fill.run(givenUnit, id, sensor.id, digest)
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

type Samples = Pick<PreparedWaveform, 'waveform' | 'values' | 'givenUnit'>

const rowOf = ({ waveform, values, givenUnit }: Samples) => ({
  ...values,
  rateHz: waveform.rateHz,
  sampleCount: waveform.samples.length,
  opening: openingOf(waveform),
  givenUnit,
})

const COLUMNS = `(rate_hz, sample_count, opening, given_unit, mean, rms, peak, kurtosis, velocity_rms,
  slow_velocity_rms, flaw`
const VALUES = `(@rateHz, @sampleCount, @opening, @givenUnit, @mean, @rms, @peak, @kurtosis,
  @velocityRms, @slowVelocityRms, @flaw`

export function insertWaveform(
  workspace: Workspace,
  measurementId: number,
  prepared: PreparedWaveform,
  own: Facts,
): void {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO waveforms ${COLUMNS}, measurement_id, sensor_id, digest,
         time, file, rpm, load, drive_hz)
       VALUES ${VALUES}, ?, ?, ?, @time, @file, @rpm, @load, @driveHz)`,
    )
    .run(measurementId, prepared.sensor.id, prepared.digest, { ...rowOf(prepared), ...own })
  workspace
    .sql('INSERT INTO waveform_samples VALUES (?, ?)')
    .run(lastInsertRowid, toBlob(prepared.waveform.samples))
}

/** Gives a stored waveform other samples or another rate, and drops what was worked out from it. */
export function rewriteWaveform(
  workspace: Workspace,
  id: number,
  record: Samples & { digest?: Buffer },
): void {
  workspace
    .sql(`UPDATE waveforms SET ${COLUMNS}, digest) = ${VALUES}, coalesce(?, digest)) WHERE id = ?`)
    .run(record.digest ?? null, id, rowOf(record))
  for (const table of ['feature_cache', 'waveform_indicators', 'waveform_findings']) {
    workspace.sql(`DELETE FROM ${table} WHERE waveform_id = ?`).run(id)
  }
  workspace
    .sql('UPDATE waveform_samples SET samples = ? WHERE waveform_id = ?')
    .run(toBlob(record.waveform.samples), id)
}
