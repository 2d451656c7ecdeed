import { getAsset } from '../../history/assets.ts'
import { framesOfMeasurement } from '../../history/frames.ts'
import type { Measurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Question } from '../../learning/answer.ts'
import { FRAME_FEATURES } from '../../learning/features/frame-features.ts'
import { toRows } from '../../learning/features/rows.ts'
import { windowSize } from '../../learning/features/window-features.ts'
import type { Rotation } from '../../learning/features/window-orders.ts'
import { isCamera, type ModelCard, type WaveformSensor } from '../../learning/model-card.ts'
import { screen, type PictureSummary, type RecordSummary } from '../../learning/screening.ts'
import type { TaskContext } from '../jobs/job.ts'
import { mountingsOf } from '../set-up/mounting.ts'
import { storedFeatures, type FeatureSource } from './stored-features.ts'

export const READING_STAGE = 'Reading the measurements'

type Listener = Pick<ModelCard, 'sensors' | 'running'>

/** Null where the sensor's features do not depend on it, or it is not known. */
type RotationOf = (sensor: WaveformSensor, rpm: number | null) => Rotation | null

/** Gives what turns under a sensor, at a measurement's own speed or else the asset's. */
export function rotationsOf(workspace: Workspace, assetId: number): RotationOf {
  const asset = getAsset(workspace, assetId)
  const mountingOf = mountingsOf(workspace, assetId)
  return (sensor, measuredRpm) => {
    if (sensor.settings.views !== 'orders' || sensor.kind !== 'vibration') return null
    const { faultOrders, shaftRatio } = mountingOf(sensor.name)
    const rpm = measuredRpm ?? asset.rpm
    return rpm && faultOrders ? { rpm: rpm * shaftRatio, faultOrders } : null
  }
}

/** A measurement as a model sees it: screened, and turned into rows of features. */
export async function toQuestion<Record extends RecordSummary, Picture extends PictureSummary>(
  model: Listener,
  measurement: { rpm: number | null; waveforms: Record[]; frames: Picture[] },
  rotationOf: RotationOf,
  source: FeatureSource<Record, Picture>,
): Promise<Question> {
  const { rpm, waveforms, frames } = measurement
  const { usable, ...screened } = screen(model, measurement)
  const features = model.sensors.map((): Float32Array | null => null)
  for (const [at, own] of model.sensors.entries()) {
    if (!usable[at]) continue
    const isOwn = ({ sensor }: { sensor: string }) => sensor === own.name
    features[at] = isCamera(own)
      ? await source.ofFrame(frames.find(isOwn)!, own)
      : source.ofWaveform(waveforms.find(isOwn)!, own, rotationOf(own, rpm))
    // What is left of it must not stand in for the better answer that the whole would have given.
    if (!features[at])
      return { ...screened, notes: ['Its waveforms are no longer kept.'], rows: [] }
  }
  const sizes = model.sensors.map((own) =>
    isCamera(own) ? FRAME_FEATURES : windowSize(own.kind, own.settings),
  )
  return { ...screened, rows: toRows(features, sizes) }
}

/** One question for each measurement. One that was thinned out before it had features has no rows. */
export async function storedQuestions(
  { workspace, progress }: TaskContext,
  assetId: number,
  model: Listener,
  measurements: Measurement[],
): Promise<Question[]> {
  const rotationOf = rotationsOf(workspace, assetId)
  const { source, save } = storedFeatures(workspace, assetId)
  const hasCamera = model.sensors.some(isCamera)
  const questions: Question[] = []
  for (const [at, { id, rpm, waveforms }] of measurements.entries()) {
    progress({ stage: READING_STAGE, share: at / measurements.length })
    const frames = hasCamera ? framesOfMeasurement(workspace, id) : []
    questions.push(await toQuestion(model, { rpm, waveforms, frames }, rotationOf, source))
  }
  save()
  return questions
}
