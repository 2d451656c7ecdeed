import {
  correctionsOf,
  hasSamples,
  readFeatures,
  readFrameFeatures,
  saveFeatures,
  type CachedFeatures,
} from '../../history/feature-cache.ts'
import { assetCorrections, loadFrame, type FrameSummary } from '../../history/frames.ts'
import { loadWaveform, type WaveformSummary } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Detector } from '../../learning/detector/detect.ts'
import { frameFeatures } from '../../learning/features/frame-features.ts'
import { settingsForRecord } from '../../learning/features/settings.ts'
import { FEATURE_VERSION, waveformFeatures } from '../../learning/features/window-features.ts'
import type { Rotation } from '../../learning/features/window-orders.ts'
import type { Camera, WaveformSensor } from '../../learning/model-card.ts'
import type { Frame } from '../../vocabulary.ts'
import { openDetector } from '../detector/detectors.ts'

/** Turns records into features. Null says that a waveform has been thinned out, and has none. */
export interface FeatureSource<Record, Picture> {
  ofWaveform(record: Record, sensor: WaveformSensor, rotation: Rotation | null): Float32Array | null
  ofFrame(picture: Picture, camera: Camera): Promise<Float32Array>
}

/** New features are saved in lots of this many, so that a cancelled job keeps most of them. */
const SAVE_EVERY = 1000

/** By digest. Opening one takes far longer than a frame does, so each stays open. */
const detectors = new Map<string, Detector>()

export async function describeFrame(workspace: Workspace, frame: Frame, { settings }: Camera) {
  const digest = settings.detector
  if (!detectors.has(digest)) detectors.set(digest, await openDetector(workspace, digest))
  const { embeddedRegions } = await import('../../learning/detector/detect.ts')
  const { regions, embedding } = await detectors.get(digest)!.detect(frame)
  return frameFeatures(frame, { regions: embeddedRegions(regions), embedding })
}

export const waveformKey = (
  record: WaveformSummary,
  { settings }: WaveformSensor,
  rotation: Rotation | null,
) => JSON.stringify([FEATURE_VERSION, settingsForRecord(record, settings), rotation])

/** Computes each stored record's features once. Only one record is in memory. Call `save` last. */
export function storedFeatures(workspace: Workspace, assetId: number) {
  const forAsset = assetCorrections(workspace, assetId)
  const fresh: CachedFeatures[] = []
  const save = () => saveFeatures(workspace, fresh.splice(0))
  function keep(entry: CachedFeatures) {
    if (fresh.push(entry) >= SAVE_EVERY) save()
    return entry.features
  }

  const source: FeatureSource<WaveformSummary, FrameSummary> = {
    ofWaveform(record, sensor, rotation) {
      const [waveformId, settings] = [record.id, waveformKey(record, sensor, rotation)]
      const cached = readFeatures(workspace, waveformId, settings)
      if (cached || !hasSamples(workspace, waveformId)) return cached ?? null
      const waveform = loadWaveform(workspace, waveformId)
      const features = waveformFeatures(waveform, sensor.settings, rotation)
      return keep({ waveformId, settings, features })
    },

    async ofFrame({ id: frameId, radiometric }, camera) {
      // A frame's recorded scale never changes, so its corrections stand for the corrected one.
      const corrections = radiometric && { ...forAsset, ...correctionsOf(workspace, frameId) }
      const settings = JSON.stringify([FEATURE_VERSION, corrections])
      const key = { frameId, detector: camera.settings.detector, settings }
      const cached = readFrameFeatures(workspace, key)
      if (cached) return cached
      const features = await describeFrame(workspace, loadFrame(workspace, frameId), camera)
      return keep({ ...key, features })
    },
  }
  return { source, save }
}
