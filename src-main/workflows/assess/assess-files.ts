import { isFor } from '../../formats/records.ts'
import { getAsset, listSensors, type Sensor } from '../../history/assets.ts'
import { assetCorrections, corrected } from '../../history/frames.ts'
import type { Model } from '../../history/models.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { waveformFeatures } from '../../learning/features/window-features.ts'
import { isCamera } from '../../learning/model-card.ts'
import { convertWaveform } from '../../signal/convert.ts'
import { frameFlaw } from '../../signal/frame-flaw.ts'
import { indicators } from '../../signal/indicators.ts'
import { UserError } from '../../user-error.ts'
import type { Capture, Reading } from '../../vocabulary.ts'
import { captureGrader } from '../health/grade-capture.ts'
import {
  fileNames,
  orReject,
  planMeasurements,
  type Planned,
  type Sources,
} from '../import/plan.ts'
import { captureReader, withOwnRates } from '../import/read-planned.ts'
import type { TaskContext } from '../jobs/job.ts'
import { severities } from '../survey.ts'
import { rotationsOf, toQuestion } from '../train/questions.ts'
import { describeFrame, type FeatureSource } from '../train/stored-features.ts'
import { openModel, requireModels } from './assess.ts'
import { combineAnswers, type Answers } from './assessment.ts'
import { joined, visitsAmong } from './visits.ts'

type Records = ReturnType<typeof recordsFor>

/** Assesses files without storing them. */
export async function assessFiles(
  { workspace, progress }: TaskContext,
  { assetId, ...sources }: Sources & { assetId: number },
) {
  const asset = getAsset(workspace, assetId).name
  const { planned, rejected, notes } = await planMeasurements({
    ...sources,
    asset,
    isOnlyAsset: true,
  })
  const { assess, models, dispose } = await openAssessor(workspace, assetId)
  const readCapture = captureReader({ ...sources, reading: withCameraName(sources, models) })
  const results = []
  const isOwn = ([row]: Planned) => row.record === undefined || isFor(asset, row)
  for (const [{ file, asset: other }] of planned.filter((rows) => !isOwn(rows))) {
    rejected.push({ file, reason: `It is a record of "${other}", and not of "${asset}".` })
  }
  const visits = visitsAmong(await withOwnRates(planned.filter(isOwn), sources.reading))
  for (const [at, parts] of visits.entries()) {
    progress({ stage: 'Assessing', share: at / visits.length })
    const read = new Map<Planned, Capture>()
    for (const rows of parts)
      await orReject(rows, rejected, async () => read.set(rows, await readCapture(rows)))
    if (read.size === 0) continue
    const rows = [...read.keys()].flat()
    const result = await orReject(rows, rejected, () => assess(joined([...read.values()])))
    if (result) results.push({ file: fileNames(rows), ...result })
  }
  dispose()
  return { results, rejected, notes }
}

/** Keeps the asset's active models open, to assess captures that are not stored. */
export async function openAssessor(workspace: Workspace, assetId: number) {
  const asset = getAsset(workspace, assetId)
  const models = requireModels(workspace, assetId)
  const opened = await Promise.all(models.map((model) => openModel(workspace, model)))
  const sensors = listSensors(workspace, assetId)
  const corrections = assetCorrections(workspace, assetId)
  const gradeCapture = captureGrader(workspace, assetId)
  const severityOf = severities(workspace, asset)
  const rotationOf = rotationsOf(workspace, assetId)
  const source: FeatureSource<Records['waveforms'][number], Records['frames'][number]> = {
    ofWaveform: (waveform, { settings }, rotation) =>
      waveformFeatures(waveform, settings, rotation),
    ofFrame: (frame, camera) => describeFrame(workspace, corrected(frame, corrections), camera),
  }

  async function assess(capture: Capture) {
    checkKnown(models, [...capture.waveforms, ...capture.frames])
    const measurement = { ...capture, ...recordsFor(sensors, capture) }
    const answers = []
    for (const [index, { card }] of models.entries()) {
      const question = await toQuestion(card, measurement, rotationOf, source)
      const [answer] = await opened[index].ask([question])
      answers.push([card.target, answer])
    }
    const said: Answers = Object.fromEntries(answers)
    const result = gradeCapture(measurement, said)
    const judged = { severity: severityOf(result), grade: result.grade }
    return { time: capture.time, ...combineAnswers(said, judged, plantSettings(workspace)) }
  }

  return { assess, models, dispose: () => opened.forEach((model) => model.dispose()) }
}

/** A picture does not name its camera, so it is taken for the only one that the models know. */
function withCameraName({ reading }: Sources, models: Model[]): Reading {
  const cameras = models.flatMap(({ card }) => card.sensors.filter(isCamera))
  const [sensor, other] = new Set(cameras.map(({ name }) => name))
  if (!sensor || other || reading.frames?.sensor) return reading
  return { ...reading, frames: { ...reading.frames, sensor } }
}

type Named = { sensor: string }

const sameName = (name: string, { sensor }: Named) => name.toLowerCase() === sensor.toLowerCase()

function checkKnown(models: Model[], records: Named[]): void {
  const known = models.flatMap(({ card }) => card.sensors.map(({ name }) => name))
  if (known.some((name) => records.some((given) => sameName(name, given)))) return
  const names = (list: string[]) => [...new Set(list)].map((name) => `"${name}"`).join(', ')
  throw new UserError(
    `The model knows ${names(known)}, but this holds ${names(records.map(({ sensor }) => sensor))}.`,
    'Give the channels the sensor names that they had at import.',
  )
}

/** The records of the asset's sensors, under their names and in their units, with their indicators. */
function recordsFor(sensors: Sensor[], capture: Capture) {
  const sensorOf = (given: Named) => sensors.find(({ name }) => sameName(name, given))
  const waveforms = capture.waveforms.flatMap((given) => {
    const sensor = sensorOf(given)
    if (!sensor) return []
    const waveform = convertWaveform(given, sensor)
    const sampleCount = waveform.samples.length
    return [{ ...waveform, ...indicators(waveform), sampleCount, givenUnit: given.unit }]
  })
  const frames = capture.frames.map((frame) => ({
    ...frame,
    sensor: sensorOf(frame)?.name ?? frame.sensor,
    radiometric: 'counts' in frame,
    flaw: frameFlaw(frame),
  }))
  return { waveforms, frames }
}
