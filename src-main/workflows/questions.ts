import { getAsset } from '../history/assets.ts'
import { readFeatures, saveFeatures, type CachedFeatures } from '../history/feature-cache.ts'
import { loadWaveform, type Measurement } from '../history/measurements.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Question } from '../learning/answer.ts'
import { toRows } from '../learning/features/rows.ts'
import {
  FEATURE_VERSION,
  waveformFeatures,
  windowSize,
  type FeatureSettings,
} from '../learning/features/window-features.ts'
import type { Rotation } from '../learning/features/window-orders.ts'
import type { ModelCard } from '../learning/model-card.ts'
import { screen, type RecordSummary } from '../learning/screening.ts'
import type { TaskContext } from './jobs/job.ts'
import { mountingsOf } from './mounting.ts'

type Listener = Pick<ModelCard, 'sensors' | 'running'>

/** Cached features are saved in lots of this many, so that a cancelled job keeps most of them. */
const SAVE_EVERY = 1000

type RotationOf = (sensor: string, rpm: number | null) => Rotation | null

/** Gives what turns under a sensor, at a measurement's own speed or else the asset's. */
export function rotationsOf(workspace: Workspace, assetId: number): RotationOf {
  const asset = getAsset(workspace, assetId)
  const mountingOf = mountingsOf(workspace, assetId)
  return (sensor, measuredRpm) => {
    const { faultOrders, shaftRatio } = mountingOf(sensor)
    const rpm = measuredRpm ?? asset.rpm
    return rpm && faultOrders ? { rpm: rpm * shaftRatio, faultOrders } : null
  }
}

/** A measurement as a model sees it: screened, and turned into rows of features. */
export function toQuestion<Record extends RecordSummary>(
  model: Listener,
  measurement: { rpm: number | null; waveforms: Record[] },
  rotationOf: RotationOf,
  featuresOf: (
    record: Record,
    settings: FeatureSettings,
    rotation: Rotation | null,
  ) => Float32Array,
): Question {
  const { records, ...screened } = screen(model, measurement)
  const features = records.map((record, at) => {
    const { name, kind, settings } = model.sensors[at]
    const needsOrders = settings.views === 'orders' && kind === 'vibration'
    return (
      record && featuresOf(record, settings, needsOrders ? rotationOf(name, measurement.rpm) : null)
    )
  })
  const sizes = model.sensors.map(({ kind, settings }) => windowSize(kind, settings))
  return { ...screened, rows: toRows(features, sizes) }
}

/** Features are computed once for each stored waveform, and kept. Only one waveform is in memory. */
export function storedQuestions(
  { workspace, progress }: TaskContext,
  assetId: number,
  model: Listener,
  measurements: Measurement[],
): Question[] {
  const rotationOf = rotationsOf(workspace, assetId)
  const fresh: CachedFeatures[] = []
  const questions = measurements.map((measurement, at) => {
    progress({ stage: 'Reading the measurements', share: at / measurements.length })
    if (fresh.length >= SAVE_EVERY) saveFeatures(workspace, fresh.splice(0))
    return toQuestion(model, measurement, rotationOf, ({ id: waveformId }, given, rotation) => {
      const settings = JSON.stringify([FEATURE_VERSION, given, rotation])
      const cached = readFeatures(workspace, waveformId, settings)
      if (cached) return cached
      const features = waveformFeatures(loadWaveform(workspace, waveformId), given, rotation)
      fresh.push({ waveformId, settings, features })
      return features
    })
  })
  saveFeatures(workspace, fresh)
  return questions
}
