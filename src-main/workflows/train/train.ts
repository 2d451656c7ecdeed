import { correctedIds, labelHashes } from '../../history/labels.ts'
import { activateModel, saveModel } from '../../history/models.ts'
import { endRun } from '../../history/runs.ts'
import { readStartingPoint, saveStartingPoint } from '../../history/starting-points.ts'
import type { Workspace } from '../../history/workspace.ts'
import { learnFamiliar } from '../../learning/familiarity.ts'
import { FEATURE_VERSION, overlapOf } from '../../learning/features/window-features.ts'
import { hasWaveforms, isCamera } from '../../learning/model-card.ts'
import type { Example } from '../../learning/training/dataset.ts'
import { exceptionsOf } from '../../learning/training/evaluate.ts'
import { scoreMeaning } from '../../learning/training/meaning.ts'
import type { TrainingOptions, TrainingOutcome } from '../../learning/training/outcome.ts'
import { recipeFor } from '../../learning/training/recipe.ts'
import { splitExamples, type Split } from '../../learning/training/splits.ts'
import { resume, startingPointOf, type Start } from '../../learning/training/starting-point.ts'
import { train, type OnProgress } from '../../learning/training/train.ts'
import { onUserError, toFailure, UserError, type Failure } from '../../user-error.ts'
import { HOLD_OUT_FOLDS, measurementsTested, methodOf, takesNoise } from '../../vocabulary.ts'
import { pinDetector } from '../detector/detectors.ts'
import type { TaskContext } from '../jobs/job.ts'
import { storedQuestions } from './questions.ts'
import { surveyAsset, type Survey } from '../survey.ts'
import { isClustered, trainingSet, type TrainingSet } from './training-set.ts'

/**
 * Carries out a run that has been begun, or gives what stands in its way. Its models and its ending
 * are stored together or not at all.
 */
export async function trainAsset(
  context: TaskContext,
  { assetId, runId, options }: { assetId: number; runId: number; options: TrainingOptions },
): Promise<Failure | null> {
  const { workspace } = context
  const survey = surveyAsset(workspace, assetId)
  const labelHash = labelHashes(workspace, assetId)[options.target]
  const set = onUserError(() => checkedSet(workspace, survey, options), toFailure)
  if (!('sensors' in set)) return set
  const examples = await examplesOf(context, assetId, set)
  const holdOut = options.folds === 1
  const fresh = splitExamples(examples, holdOut ? HOLD_OUT_FOLDS : options.folds, holdOut)
  const premises = premisesOf(set, options)
  const earlier = premises && !options.fresh ? readStartingPoint(workspace, runId, premises) : null
  const resumed = earlier && resume(examples, fresh, earlier)
  const { split = fresh, start } = resumed ?? {}
  const { simulated } = survey.asset
  const learned = await learnFrom(context, { set, examples, split, simulated, start }, options)
  learned.outcome.labelHash = labelHash
  if (resumed) learned.outcome.resumed = { runId: earlier.runId, changed: resumed.changed }

  const next = premises && learned.start && startingPointOf(examples, split, learned.start)
  workspace.transaction(() => {
    if (next) saveStartingPoint(workspace, runId, premises, next)
    finishRun(workspace, runId, learned)
  })
  return null
}

function checkedSet(workspace: Workspace, survey: Survey, options: TrainingOptions): TrainingSet {
  const set = trainingSet(workspace, survey, options)
  const frames = set.sensors.some(isCamera)
  if (options.snrDb === undefined || takesNoise({ ...options, frames })) return set
  throw new UserError(
    'Only the mvda method learns with added noise, and for levels only as published.',
    'Choose that method, or leave the noise out.',
  )
}

export type Learned = Pick<Awaited<ReturnType<typeof learnFrom>>, 'outcome' | 'models'>

/** Trains and scores, and stores nothing. */
export async function learnFrom(
  context: TaskContext,
  lesson: {
    set: TrainingSet
    examples: Example[]
    split: Split
    simulated: boolean
    start?: Start
  },
  options: TrainingOptions,
) {
  const { set, examples, split, simulated, start } = lesson
  const onProgress: OnProgress = (stage, share, curves) =>
    context.progress({ stage, share, curves })
  const { chosen, models, curves } = await train(set, split, options, onProgress, start)

  const { target, classes, sensors, running } = set
  const byClass = classes.map((_, label) => examples.filter((example) => example.label === label))
  const classCounts = byClass.map((members) => members.length)
  const rowsByClass = byClass.map((members) => members.flatMap(({ rows }) => rows))
  const familiar = sensors.map(({ kind }, sensor) => learnFamiliar(rowsByClass, sensor, kind))
  const outcome: TrainingOutcome = {
    method: chosen,
    classes,
    classCounts,
    sensors: sensors.map(({ name }) => name),
    splits: split.kinds,
    meaning: scoreMeaning({
      splits: split.kinds,
      tested: measurementsTested(models[0].result, classCounts),
      clustered: isClustered(set),
      simulated,
    }),
    results: models.map(({ result }) => result),
    curves,
    ranking: models[0].ranking,
    space: models[0].space,
  }
  const exceptions = await Promise.all(models.map((model) => exceptionsOf(set, model, examples)))
  const shared = { featureVersion: FEATURE_VERSION, target, classes, sensors, familiar, running }
  return {
    outcome,
    start: models[0].start,
    models: models.map(({ encoding, calibration, onnx }, at) => ({
      card: { ...shared, encoding, calibration, exceptions: exceptions[at] },
      onnx,
    })),
  }
}

export function finishRun(workspace: Workspace, runId: number, { outcome, models }: Learned) {
  workspace.transaction(() => {
    for (const { card, onnx } of models) {
      const modelId = saveModel(workspace, runId, card, onnx)
      if (card.encoding.method === outcome.method) activateModel(workspace, modelId)
    }
    endRun(workspace, runId, { status: 'finished', outcome })
  })
}

/** All that a network's weights are good for. Null for a run that neither takes nor leaves any. */
function premisesOf({ sensors, classes }: TrainingSet, options: TrainingOptions): string | null {
  const { folds, preset, seed, optimizer, learningRate, epochs } = options
  const method = methodOf({ ...options, frames: sensors.some(isCamera) })
  if (method !== 'joint' || folds !== 1 || preset) return null
  const { sizes, tokens } = recipeFor(options, 0)
  const settings = { seed, optimizer, learningRate, epochs, sizes, tokens }
  return JSON.stringify([FEATURE_VERSION, sensors, classes, settings])
}

export async function examplesOf(
  context: TaskContext,
  assetId: number,
  set: TrainingSet,
): Promise<Example[]> {
  for (const { settings } of set.sensors.filter(isCamera))
    pinDetector(context.workspace, settings.detector)
  const listening = set.sensors.find(hasWaveforms)
  const overlap = listening ? overlapOf(listening.settings) - 1 : 0
  const questions = await storedQuestions(context, assetId, set, set.measurements)
  const corrections = correctedIds(context.workspace, assetId, set.target)
  return questions
    .map(({ rows }, position) => {
      const measurement = set.measurements[position]
      const label = set.classes.indexOf(measurement[set.target]!)
      const corrected = corrections.has(measurement.id)
      const { group, rpm } = measurement
      return { position, group, rpm, overlap, label, corrected, rows }
    })
    .filter(({ rows }) => rows.length > 0)
}
