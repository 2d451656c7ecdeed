import { frameFlaw } from '../signal/frame-flaw.ts'
import { UserError } from '../user-error.ts'
import type { Capture, Frame, FrameFlaw } from '../vocabulary.ts'
import { ensureSensor, type Sensor } from './assets.ts'
import { storePhotograph } from './frame-photographs.ts'
import { assetCorrections, corrected, digestOf, figuresOf, pixelsOf } from './frames.ts'
import type { Workspace } from './workspace.ts'

export interface PreparedFrame {
  sensor: Sensor
  frame: Frame
  flaw: FrameFlaw | null
  digest: Buffer
  /** Only for a frame that was recorded apart from any waveform. */
  time: number | null
  file: string | null
  /** A measurement of the asset that already holds the same pixels. */
  twin: Twin | undefined
}

interface Twin {
  id: number
  frameId: number
  time: number | null
  hasWaveforms: number
  scale: string | null
}

const scaleText = (frame: Frame) => ('scale' in frame ? JSON.stringify(frame.scale) : null)

export function prepareFrames(
  workspace: Workspace,
  assetId: number,
  { frames, waveforms, time, spaced, file }: Capture & { spaced: boolean; file: string | null },
): PreparedFrame[] {
  const seen = new Set<number>()
  const ownTime = time === null || spaced || waveforms.length > 0 ? null : Math.round(time)
  return frames.map((frame) => {
    const name = frame.sensor
    const sensor = ensureSensor(workspace, assetId, { name, kind: 'thermal', unit: '°C' })
    if (sensor.kind !== 'thermal' || seen.has(sensor.id)) {
      throw new UserError(
        `The camera's name, "${name}", is taken by another sensor or frame.`,
        'Give each sensor its own name, or each picture its own time.',
      )
    }
    seen.add(sensor.id)
    const flaw = frameFlaw(frame)
    // Every blank picture looks alike, so only its name and clock time tell it from another.
    const digest = digestOf(frame, flaw ? `${file} ${spaced || time}` : '')
    const twin = findTwin(workspace, assetId, digest)
    if (twin && twin.scale !== scaleText(frame)) {
      throw new UserError(
        'This picture is already stored, with another temperature scale or emissivity.',
        'Correct its emissivity in the Thermal view, or undo its import first.',
      )
    }
    // Earlier versions stored the frame without it.
    if (twin) storePhotograph(workspace, twin.frameId, frame)
    return { sensor, frame, flaw, digest, time: ownTime, file, twin }
  })
}

function findTwin(workspace: Workspace, assetId: number, digest: Buffer) {
  return workspace
    .sql<Twin>(
      `SELECT m.id, f.id AS frameId, m.time, scale,
         EXISTS (SELECT 1 FROM waveforms WHERE measurement_id = m.id) AS hasWaveforms
       FROM frames f INDEXED BY frames_by_digest
       CROSS JOIN measurements m ON m.id = f.measurement_id
       JOIN frame_pixels ON frame_id = f.id
       WHERE f.digest = ? AND m.asset_id = ? ORDER BY f.id DESC LIMIT 1`,
    )
    .get(digest, assetId)
}

/** Those that a stored measurement lacks. */
export function missingFrames(workspace: Workspace, id: number, prepared: PreparedFrame[]) {
  const held = workspace
    .sql<{ sensorId: number; digest: Buffer | null }>(
      'SELECT sensor_id AS sensorId, digest FROM frames WHERE measurement_id = ?',
    )
    .all(id)
  return prepared.filter(({ sensor, digest, flaw }) => {
    if (held.some((other) => other.digest?.equals(digest))) return false
    const sameSensor = held.find(({ sensorId }) => sensorId === sensor.id)
    if (!sameSensor) return true
    if (flaw || !sameSensor.digest) return false
    throw new UserError(
      `This measurement is already stored, with another picture from "${sensor.name}".`,
      'If the stored one is wrong, undo its import first.',
    )
  })
}

export function insertFrame(
  workspace: Workspace,
  assetId: number,
  measurementId: number,
  { sensor, frame, flaw, digest, time, file }: PreparedFrame,
): void {
  const figures = figuresOf(corrected(frame, assetCorrections(workspace, assetId)))
  const scale = scaleText(frame)
  const facts = { measurementId, sensorId: sensor.id, radiometric: Number(scale !== null) }
  const { width, height } = frame
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO frames (measurement_id, sensor_id, width, height, radiometric, time, file,
         digest, flaw, min_c, mean_c, max_c)
       VALUES (@measurementId, @sensorId, @width, @height, @radiometric, @time, @file,
         @digest, @flaw, @minC, @meanC, @maxC)`,
    )
    .run({ ...facts, width, height, time, file, digest, flaw, ...figures })
  workspace
    .sql('INSERT INTO frame_pixels VALUES (?, ?, ?)')
    .run(lastInsertRowid, scale, pixelsOf(frame))
  storePhotograph(workspace, Number(lastInsertRowid), frame)
}
