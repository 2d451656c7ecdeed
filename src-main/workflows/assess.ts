import { listAssessments, saveAssessments } from '../history/assessments.ts'
import { getAsset, listSensors, type Sensor } from '../history/assets.ts'
import { listMeasurements } from '../history/measurements.ts'
import { activeModels, readModelFile, type Model } from '../history/models.ts'
import type { Workspace } from '../history/workspace.ts'
import { answerAll, type Question } from '../learning/answer.ts'
import { loadModel } from '../learning/engine/runtime.ts'
import { FEATURE_VERSION, waveformFeatures } from '../learning/features/window-features.ts'

import { convertWaveform } from '../signal/convert.ts'
import { indicators } from '../signal/indicators.ts'
import { UserError } from '../user-error.ts'
import { type Waveform } from '../vocabulary.ts'
import { combineAnswers } from './assessment.ts'
import type { TaskContext } from './jobs/job.ts'
import { rotationsOf, storedQuestions, toQuestion } from './questions.ts'
import { severityOf } from './severity.ts'
import { fileNames, orReject, planMeasurements, captureReader, type Sources } from './sources.ts'

/** Measurements whose features are in memory at once. */
const LOT = 500

function requireModels(workspace: Workspace, assetId: number): Model[] {
  const models = activeModels(workspace, assetId)
  if (models.length > 0) return models
  const { name } = getAsset(workspace, assetId)
  throw new UserError(`"${name}" has no model yet.`, 'Label its measurements and train one.')
}

async function openModel(workspace: Workspace, model: Model) {
  if (model.card.featureVersion !== FEATURE_VERSION) {
    throw new UserError(`Model ${model.id} is from another version of Millwright.`, 'Train again.')
  }
  const { run, dispose } = await loadModel(readModelFile(workspace, model))
  return { ask: (questions: Question[]) => answerAll(run, model.card, questions), dispose }
}

/** Has each active model answer for the stored measurements that it has not answered for yet. */
export async function assessStored(context: TaskContext, { assetId }: { assetId: number }) {
  requireModels(context.workspace, assetId)
  await catchUp(context, assetId)
}

export async function catchUp({ workspace, progress }: TaskContext, assetId: number) {
  const measurements = listMeasurements(workspace, assetId)
  for (const model of activeModels(workspace, assetId)) {
    const answered = listAssessments(workspace, model.id)
    const waiting = measurements.filter(({ id }) => !answered.has(id))
    if (waiting.length === 0) continue
    const { ask, dispose } = await openModel(workspace, model)
    for (let start = 0; start < waiting.length; start += LOT) {
      progress({ stage: 'Assessing', share: start / waiting.length })
      const lot = waiting.slice(start, start + LOT)
      const answers = await ask(
        storedQuestions({ workspace, progress() {} }, assetId, model.card, lot),
      )
      const entries = answers.map((answer, at) => ({ measurementId: lot[at].id, answer }))
      saveAssessments(workspace, model.id, entries)
    }
    dispose()
  }
}

/** Assesses files without storing them. */
export async function assessFiles(
  { workspace, progress }: TaskContext,
  { assetId, ...sources }: Sources & { assetId: number },
) {
  const asset = getAsset(workspace, assetId)
  const models = requireModels(workspace, assetId)
  const opened = await Promise.all(models.map((model) => openModel(workspace, model)))
  const sensors = listSensors(workspace, assetId)
  const rotationOf = rotationsOf(workspace, assetId)
  const readCapture = captureReader(sources)
  const { planned, rejected } = await planMeasurements(sources)
  const results = []
  for (const [at, rows] of planned.entries()) {
    progress({ stage: 'Assessing', share: at / planned.length })
    const measurement = await orReject(rows, rejected, async () => {
      const capture = await readCapture(rows)
      checkKnown(models, capture.waveforms)
      return { ...capture, waveforms: recordsFor(sensors, capture.waveforms) }
    })
    if (!measurement) continue
    const answers = []
    for (const [index, { card }] of models.entries()) {
      const [answer] = await opened[index].ask([
        toQuestion(card, measurement, rotationOf, waveformFeatures),
      ])
      answers.push([card.target, answer])
    }
    const assessment = combineAnswers(Object.fromEntries(answers), severityOf(asset, measurement))
    results.push({ file: fileNames(rows), time: measurement.time, ...assessment })
  }
  for (const { dispose } of opened) dispose()
  return { results, rejected }
}

const sameName = (name: string, { sensor }: Waveform) => name.toLowerCase() === sensor.toLowerCase()

function checkKnown(models: Model[], waveforms: Waveform[]): void {
  const known = models.flatMap(({ card }) => card.sensors.map(({ name }) => name))
  if (known.some((name) => waveforms.some((given) => sameName(name, given)))) return
  const names = (list: string[]) => [...new Set(list)].map((name) => `"${name}"`).join(', ')
  throw new UserError(
    `The model knows ${names(known)}, but this holds ${names(waveforms.map(({ sensor }) => sensor))}.`,
    'Give the channels the sensor names that they had at import.',
  )
}

/** The waveforms of the asset's sensors, in their units, with their indicators. */
function recordsFor(sensors: Sensor[], waveforms: Waveform[]) {
  return waveforms.flatMap((given) => {
    const sensor = sensors.find(({ name }) => sameName(name, given))
    if (!sensor) return []
    const waveform = convertWaveform(given, sensor)
    return [{ ...waveform, ...indicators(waveform), sampleCount: waveform.samples.length }]
  })
}
