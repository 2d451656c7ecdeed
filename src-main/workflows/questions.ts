import { readFeatures, saveFeatures, type CachedFeatures } from '../history/feature-cache.ts'
import { loadWaveform, type Measurement } from '../history/measurements.ts'
import type { Question } from '../learning/answer.ts'
import { toRows } from '../learning/features/rows.ts'
import {
  FEATURE_VERSION,
  featureCount,
  waveformFeatures,
  type FeatureSettings,
} from '../learning/features/window-features.ts'
import type { ModelCard } from '../learning/model-card.ts'
import { screen, type RecordSummary } from '../learning/screening.ts'
import type { TaskContext } from './jobs/job.ts'

type Listener = Pick<ModelCard, 'sensors' | 'running'>

/** Cached features are saved in lots of this many, so that a cancelled job keeps most of them. */
const SAVE_EVERY = 1000

/** A measurement as a model sees it: screened, and turned into rows of features. */
export function toQuestion<Record extends RecordSummary>(
  model: Listener,
  measurement: { rpm: number | null; waveforms: Record[] },
  featuresOf: (record: Record, settings: FeatureSettings) => Float32Array,
): Question {
  const { records, ...screened } = screen(model, measurement)
  const features = records.map(
    (record, at) => record && featuresOf(record, model.sensors[at].settings),
  )
  const sizes = model.sensors.map(({ kind }) => featureCount(kind))
  return { ...screened, rows: toRows(features, sizes) }
}

/** Features are computed once for each stored waveform, and kept. Only one waveform is in memory. */
export function storedQuestions(
  { workspace, progress }: TaskContext,
  model: Listener,
  measurements: Measurement[],
): Question[] {
  const fresh: CachedFeatures[] = []
  const questions = measurements.map((measurement, at) => {
    progress({ stage: 'Reading the measurements', share: at / measurements.length })
    if (fresh.length >= SAVE_EVERY) saveFeatures(workspace, fresh.splice(0))
    return toQuestion(model, measurement, ({ id: waveformId }, given) => {
      const settings = [FEATURE_VERSION, given.rateHz, given.windowSeconds, given.maxWindows].join()
      const cached = readFeatures(workspace, waveformId, settings)
      if (cached) return cached
      const features = waveformFeatures(loadWaveform(workspace, waveformId), given)
      fresh.push({ waveformId, settings, features })
      return features
    })
  })
  saveFeatures(workspace, fresh)
  return questions
}
