import { frameFlaw } from '../signal/frame-flaw.ts'
import { correctScale, frameStatistics } from '../signal/radiometry.ts'
import { UserError } from '../user-error.ts'
import type { Corrections, Frame, FrameFlaw } from '../vocabulary.ts'
import { toBlob } from './blobs.ts'
import { damagedReading, digestOfBytes } from './damage.ts'
import { parseAssetCorrections, parseFrameCorrections, parseScale } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

/** A stored frame without its pixels. A palette picture has no temperatures. */
export interface FrameSummary {
  id: number
  measurementId: number
  sensor: string
  width: number
  height: number
  radiometric: boolean
  minC: number | null
  meanC: number | null
  maxC: number | null
  flaw: FrameFlaw | null
}

function selectFrames(workspace: Workspace, column: 's.asset_id' | 'measurement_id', id: number) {
  summariseCarriedOver(workspace)
  return workspace
    .sql<Omit<FrameSummary, 'radiometric'> & { radiometric: number }>(
      `SELECT f.id, measurement_id AS measurementId, s.name AS sensor, width, height, radiometric,
         min_c AS minC, mean_c AS meanC, max_c AS maxC, flaw
       FROM frames f JOIN sensors s ON s.id = f.sensor_id WHERE ${column} = ? ORDER BY f.id`,
    )
    .all(id)
    .map((row): FrameSummary => ({ ...row, radiometric: row.radiometric === 1 }))
}

/** In the order in which they were stored. */
export const listFrames = (workspace: Workspace, assetId: number) =>
  selectFrames(workspace, 's.asset_id', assetId)

export const framesOfMeasurement = (workspace: Workspace, measurementId: number) =>
  selectFrames(workspace, 'measurement_id', measurementId)

/** With the frame's own corrections, and its asset's, applied to its scale. */
export function loadFrame(workspace: Workspace, frameId: number): Frame {
  const { frame, assetId, corrections } = loadRecordedFrame(workspace, frameId)
  return corrected(frame, { ...assetCorrections(workspace, assetId), ...corrections })
}

interface PixelRow {
  assetId: number
  sensor: string
  width: number
  height: number
  corrections: string | null
  scale: string | null
  pixels: Buffer
  /** Null where it is salted, as a flawed frame's is, or yet to be worked out. */
  digest: Buffer | null
}

/** As the camera gave it, beside the corrections that were made to this frame alone. */
export function loadRecordedFrame(workspace: Workspace, frameId: number) {
  const row = workspace
    .sql<PixelRow>(
      `SELECT asset_id AS assetId, s.name AS sensor, width, height, corrections, scale, pixels,
         iif(flaw IS NULL, digest, NULL) AS digest
       FROM frames f JOIN sensors s ON s.id = f.sensor_id JOIN frame_pixels ON frame_id = f.id
       WHERE f.id = ?`,
    )
    .get(frameId)
  if (!row) throw noSuchFrame()
  const { assetId, corrections, scale, pixels, digest, ...picture } = row
  if (digest?.equals(digestOfBytes(pixels)) === false)
    throw damagedReading(workspace, 'frames', frameId)
  const bytes = new Uint8Array(pixels)
  const frame: Frame = scale
    ? { ...picture, counts: new Uint16Array(bytes.buffer), scale: parseScale(scale, frameId) }
    : { ...picture, rgb: bytes }
  return { frame, assetId, corrections: parseFrameCorrections(corrections ?? '{}', frameId) }
}

export const noSuchFrame = () =>
  new UserError('That thermal frame is not in this workspace.', 'Choose another.')

export function assetCorrections(workspace: Workspace, assetId: number): Corrections {
  const row = workspace
    .sql<{ corrections: string }>('SELECT corrections FROM thermal_settings WHERE asset_id = ?')
    .get(assetId)
  return parseAssetCorrections(row?.corrections ?? '{}', assetId)
}

export function frameCorrections(workspace: Workspace, frameId: number): Corrections {
  const text = workspace
    .sql<string | null>('SELECT corrections FROM frames WHERE id = ?')
    .pluck()
    .get(frameId)
  return parseFrameCorrections(text ?? '{}', frameId)
}

export const corrected = (frame: Frame, corrections: Corrections): Frame =>
  'scale' in frame ? { ...frame, scale: correctScale(frame.scale, corrections) } : frame

export const pixelsOf = (frame: Frame) => toBlob('counts' in frame ? frame.counts : frame.rgb)

export const digestOf = (frame: Frame, salt = '') => digestOfBytes(pixelsOf(frame), salt)

export const figuresOf = (frame: Frame) =>
  frameStatistics(frame) ?? { minC: null, meanC: null, maxC: null }

export function storeFigures(workspace: Workspace, id: number, row: ReturnType<typeof figuresOf>) {
  workspace
    .sql('UPDATE frames SET min_c = @minC, mean_c = @meanC, max_c = @maxC WHERE id = ?')
    .run(id, row)
}

/** A migration cannot read pixels, so the frames that it carried over get their figures here. */
export function summariseCarriedOver(workspace: Workspace): void {
  const rows = workspace.sql<{ id: number }>('SELECT id FROM frames WHERE digest IS NULL').all()
  if (rows.length === 0) return
  workspace.transaction(() => {
    for (const { id } of rows) {
      const frame = loadFrame(workspace, id)
      storeFigures(workspace, id, figuresOf(frame))
      workspace
        .sql('UPDATE frames SET digest = ?, flaw = ? WHERE id = ?')
        .run(digestOf(frame), frameFlaw(frame), id)
    }
  })
}
