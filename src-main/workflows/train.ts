import { activateModel, saveModel } from '../history/models.ts'
import { endRun } from '../history/runs.ts'
import type { Workspace } from '../history/workspace.ts'
import { learnFamiliar } from '../learning/familiarity.ts'
import { FEATURE_VERSION, overlapOf } from '../learning/features/window-features.ts'
import { hasWaveforms, isCamera } from '../learning/model-card.ts'
import { sum } from '../learning/statistics.ts'
import type { Example } from '../learning/training/dataset.ts'
import { scoreMeaning } from '../learning/training/meaning.ts'
import type { TrainingOptions, TrainingOutcome } from '../learning/training/outcome.ts'
import { splitExamples, type Split } from '../learning/training/splits.ts'
import { HOLD_OUT_FOLDS, train } from '../learning/training/train.ts'
import { pinDetector } from './detector/detectors.ts'
import type { TaskContext } from './jobs/job.ts'
import { storedQuestions } from './questions.ts'
import { surveyAsset } from './survey.ts'
import { isClustered, trainingSet, type TrainingSet } from './training-set.ts'

/** Carries out a run that has been begun. Its models and its ending are stored together or not at all. */
export async function trainAsset(
  context: TaskContext,
  { assetId, runId, options }: { assetId: number; runId: number; options: TrainingOptions },
): Promise<void> {
  const { workspace } = context
  const survey = surveyAsset(workspace, assetId)
  const set = trainingSet(workspace, survey, options)
  const examples = await examplesOf(context, assetId, set)
  const holdOut = options.folds === 1
  const split = splitExamples(examples, holdOut ? HOLD_OUT_FOLDS : options.folds, holdOut)
  const { simulated } = survey.asset
  finishRun(
    workspace,
    runId,
    await learnFrom(context, { set, examples, split, simulated }, options),
  )
}

export type Learned = Awaited<ReturnType<typeof learnFrom>>

/** Trains and scores, and stores nothing. */
export async function learnFrom(
  context: TaskContext,
  lesson: { set: TrainingSet; examples: Example[]; split: Split; simulated: boolean },
  options: TrainingOptions,
) {
  const { set, examples, split, simulated } = lesson
  const { chosen, models, curves } = await train(set, split, options, (stage, share, curves) =>
    context.progress({ stage, share, curves }),
  )

  const { target, classes, sensors, running } = set
  const byClass = classes.map((_, label) => examples.filter((example) => example.label === label))
  const rowsByClass = byClass.map((members) => members.flatMap(({ rows }) => rows))
  const familiar = sensors.map(({ kind }, sensor) => learnFamiliar(rowsByClass, sensor, kind))
  const outcome: TrainingOutcome = {
    method: chosen,
    classes,
    classCounts: byClass.map((members) => members.length),
    sensors: sensors.map(({ name }) => name),
    splits: split.kinds,
    meaning: scoreMeaning({
      splits: split.kinds,
      tested: sum(models[0].result.perClass.map(({ tested }) => tested)),
      clustered: isClustered(set),
      simulated,
    }),
    results: models.map(({ result }) => result),
    curves,
    ranking: models[0].ranking,
    space: models[0].space,
  }
  const shared = { featureVersion: FEATURE_VERSION, target, classes, sensors, familiar, running }
  return {
    outcome,
    models: models.map(({ encoding, calibration, onnx }) => ({
      card: { ...shared, encoding, calibration },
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
  return questions
    .map(({ rows }, position) => {
      const measurement = set.measurements[position]
      const label = set.classes.indexOf(measurement[set.target]!)
      return { position, group: measurement.group, rpm: measurement.rpm, overlap, label, rows }
    })
    .filter(({ rows }) => rows.length > 0)
}
