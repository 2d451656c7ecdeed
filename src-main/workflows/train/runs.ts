import { getAsset } from '../../history/assets.ts'
import { labelHashes } from '../../history/labels.ts'
import { listModels } from '../../history/models.ts'
import { beginRun, endRun, forgetRun, listRuns, type Run } from '../../history/runs.ts'
import type { Workspace } from '../../history/workspace.ts'
import { isCamera } from '../../learning/model-card.ts'
import type { TrainingOptions } from '../../learning/training/outcome.ts'
import { fromFailure } from '../../user-error.ts'
import { OPTIMIZER_NAMES } from '../experiments/variants.ts'
import { shareFeatureWork } from './feature-jobs.ts'
import { Cancelled, type JobRunner } from '../jobs/runner.ts'
import type { Wanted } from './model-sensors.ts'
import { surveyAsset } from '../survey.ts'
import { trainingSet } from './training-set.ts'

/** Trains in a child process. Whatever becomes of that, the run ends with a status. */
export async function runTraining(
  workspace: Workspace,
  jobs: JobRunner,
  assetId: number,
  options: TrainingOptions,
) {
  getAsset(workspace, assetId)
  const runId = beginRun(workspace, assetId, options)
  const stopSharing = shareFeatureWork(jobs, assetId, options)
  let obstacle
  try {
    obstacle = await jobs.run('train', { assetId, runId, options })
  } catch (error) {
    const { message } = error as Error
    const cancelled = error instanceof Cancelled
    endRun(workspace, runId, cancelled ? { status: 'cancelled' } : { status: 'failed', message })
    throw error
  } finally {
    stopSharing()
  }
  // Too few labels is an explanation, not a failed run.
  if (obstacle) {
    forgetRun(workspace, runId)
    throw fromFailure(obstacle)
  }
  return runsWithModels(workspace, assetId).find(({ id }) => id === runId)!
}

export const learnsFromFrames = (workspace: Workspace, assetId: number, wanted: Wanted) =>
  trainingSet(workspace, surveyAsset(workspace, assetId), wanted).sensors.some(isCamera)

/** Newest first. */
export function runsWithModels(workspace: Workspace, assetId: number) {
  const models = Map.groupBy(listModels(workspace, assetId), ({ runId }) => runId)
  let hashes: ReturnType<typeof labelHashes> | undefined
  const hashNow = ({ target }: Run) => (hashes ??= labelHashes(workspace, assetId))[target]
  return listRuns(workspace, assetId).map((run) => ({
    ...run,
    models: models.get(run.id) ?? [],
    settings: settingsOf(run),
    /** Since it began. Null where the run has no record of them. */
    labelsChanged: run.outcome?.labelHash ? run.outcome.labelHash !== hashNow(run) : null,
  }))
}

/** In words: the seed, and each setting that was not left as usual. */
function settingsOf({ options, outcome }: Run): string[] {
  const { method, preset, folds, sensors, optimizer, learningRate, epochs, snrDb, engine } = options
  return [
    method && `method ${method}`,
    preset && 'published preset',
    outcome?.machines
      ? `shared by ${outcome.machines.length} machines`
      : folds > 1 && `${folds} folds`,
    sensors && `only ${sensors.join(' + ')}`,
    optimizer !== 'adam' && OPTIMIZER_NAMES[optimizer],
    learningRate && `learning rate ${learningRate}`,
    epochs && `${epochs} ${epochs === 1 ? 'epoch' : 'epochs'}`,
    snrDb !== undefined && `noise at ${snrDb} dB`,
    engine !== 'onnx' && `${engine} engine`,
    `seed ${options.seed}`,
  ].filter((words) => typeof words === 'string')
}
