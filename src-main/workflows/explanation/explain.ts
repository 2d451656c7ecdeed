import { getAsset } from '../../history/assets.ts'
import { measurementIds } from '../../history/browse.ts'
import { getMeasurement } from '../../history/measurements.ts'
import { getModel, listModels, type Model } from '../../history/models.ts'
import type { Workspace } from '../../history/workspace.ts'
import { answerAll, type Question } from '../../learning/answer.ts'
import { withoutSensors } from '../../learning/features/rows.ts'
import { isCamera, type ModelCard } from '../../learning/model-card.ts'
import { probabilitiesOf, type RunNetwork } from '../../learning/predict.ts'
import { spread } from '../../signal/statistics.ts'
import { UserError } from '../../user-error.ts'
import type { Target } from '../../vocabulary.ts'
import { openModel } from '../assess/assess.ts'
import type { TaskContext } from '../jobs/job.ts'
import { storedQuestions } from '../train/questions.ts'
import { contributions } from './influence.ts'
import { inputPictures } from './pictures.ts'
import { seenRegions } from './regions.ts'

export interface ExplainRequest {
  assetId: number
  /** From 1, in time order. By default the latest. */
  number?: number
  /** By default the model in use for `target`, or else for levels, or else for conditions. */
  modelId?: number
  target?: Target
}

/** As many windows as anyone steps through. The answer rests on all of them. */
const MOST_WINDOWS = 12

/** A model's answer for one stored measurement, each sensor's part in it, and the network's inputs. */
export async function explainMeasurement({ workspace }: TaskContext, request: ExplainRequest) {
  const { assetId } = request
  const model = chosenModel(workspace, request)
  const { number, measurement } = chosenMeasurement(workspace, request)
  const { run, dispose } = await openModel(workspace, model)
  const [question] = await storedQuestions({ workspace, progress() {} }, assetId, model.card, [
    measurement,
  ])
  const weighed = await weigh(run, model.card, question).finally(dispose)
  // A run's models share their sensors and settings, so they share the question.
  const network = networkOf(workspace, model)
  const shown = spread([...question.rows.keys()], MOST_WINDOWS)
  const rows = shown.map((at) => question.rows[at])
  const used = model.card.sensors.filter((_, at) => question.rows[0]?.[at])
  return {
    ...{ number, file: measurement.file, simulated: getAsset(workspace, assetId).simulated },
    ...{ model: model.id, method: model.method, target: model.target },
    ...weighed,
    /** The model whose inputs follow: this one, or the network that was trained beside it. */
    network: network?.id ?? null,
    /** How many windows the measurement has, and which are pictured, from 1. */
    windows: { count: question.rows.length, shown: shown.map((at) => at + 1) },
    pictures: network ? inputPictures(network.card, rows) : [],
    frames: await seenRegions(workspace, measurement.id, used.filter(isCamera)),
  }
}

async function weigh(run: RunNetwork, card: ModelCard, question: Question) {
  const only = (kept: number[]): Question => ({
    ...question,
    rows: kept.length
      ? question.rows.map((row) => withoutSensors(row, (at) => !kept.includes(at)))
      : [],
  })
  async function answerOf(kept: number[]) {
    const [{ answer, confidence, unfamiliar }] = await answerAll(run, card, [only(kept)])
    return { answer, confidence, unfamiliar }
  }
  const [{ answer, confidence, unfamiliar, notes }] = await answerAll(run, card, [question])
  const guess = 1 / card.classes.length
  const present = [...card.sensors.keys()].filter((at) => answer !== null && question.rows[0][at])
  const pushes = await contributions(present.length, async (members) => {
    if (members.length === 0) return guess
    const [shares] = await probabilitiesOf(run, card, [only(members.map((at) => present[at])).rows])
    return shares[card.classes.indexOf(answer!)]
  })
  const sensors = []
  for (const [place, at] of present.entries()) {
    sensors.push({
      sensor: card.sensors[at].name,
      kind: card.sensors[at].kind,
      /** What it adds to the answer's probability, which starts from `guess`. */
      push: pushes[place],
      alone: await answerOf([at]),
      without: await answerOf(present.filter((other) => other !== at)),
    })
  }
  return { answer, confidence, unfamiliar, notes, guess, sensors }
}

function chosenModel(workspace: Workspace, { assetId, modelId, target }: ExplainRequest): Model {
  const inUse = listModels(workspace, assetId).filter(
    (model) => model.active && model.target === (target ?? model.target),
  )
  const id = modelId ?? (inUse.find((model) => model.target === 'level') ?? inUse[0])?.id
  if (id !== undefined) return getModel(workspace, assetId, id)
  throw new UserError(
    `"${getAsset(workspace, assetId).name}" has no ${target ?? 'trained'} model in use.`,
    'Label its measurements and train one.',
  )
}

function chosenMeasurement(workspace: Workspace, request: ExplainRequest) {
  const ids = measurementIds(workspace, request.assetId)
  const { number = ids.length } = request
  if (ids[number - 1]) return { number, measurement: getMeasurement(workspace, ids[number - 1]) }
  throw new UserError(
    `There is no measurement ${number || 1}: the asset has ${ids.length}.`,
    'Choose one that is stored, counting from 1 in time order.',
  )
}

function networkOf(workspace: Workspace, { assetId, runId }: Model): Model | undefined {
  const found = listModels(workspace, assetId).find(
    (model) => model.runId === runId && model.method === 'joint',
  )
  return found && getModel(workspace, assetId, found.id)
}
