import { listModels } from '../history/models.ts'
import { beginRun, endRun, listRuns } from '../history/runs.ts'
import type { Workspace } from '../history/workspace.ts'
import { isCamera } from '../learning/model-card.ts'
import type { TrainingOptions } from '../learning/training/outcome.ts'
import { UserError } from '../user-error.ts'
import { takesNoise, type Target } from '../vocabulary.ts'
import { Cancelled, type JobRunner } from './jobs/runner.ts'
import type { Wanted } from './model-sensors.ts'
import { surveyAsset } from './survey.ts'
import { trainingSet } from './training-set.ts'

/** Trains in a child process. Whatever becomes of that, the run ends with a status. */
export async function runTraining(
  workspace: Workspace,
  jobs: JobRunner,
  assetId: number,
  options: TrainingOptions,
) {
  // Too few labels is an explanation, not a failed run.
  const frames = learnsFromFrames(workspace, assetId, options)
  if (options.snrDb !== undefined && !takesNoise({ ...options, frames })) {
    throw new UserError(
      'Only the mvda method learns with added noise, and for levels only as published.',
      'Choose that method, or leave the noise out.',
    )
  }
  const runId = beginRun(workspace, assetId, options)
  try {
    await jobs.run('train', { assetId, runId, options })
  } catch (error) {
    const { message } = error as Error
    const cancelled = error instanceof Cancelled
    endRun(workspace, runId, cancelled ? { status: 'cancelled' } : { status: 'failed', message })
    throw error
  }
  return runsWithModels(workspace, assetId).find(({ id }) => id === runId)!
}

export const learnsFromFrames = (workspace: Workspace, assetId: number, wanted: Wanted) =>
  trainingSet(workspace, surveyAsset(workspace, assetId), wanted).sensors.some(isCamera)

/** Newest first. */
export function runsWithModels(workspace: Workspace, assetId: number) {
  const models = Map.groupBy(listModels(workspace, assetId), ({ runId }) => runId)
  return listRuns(workspace, assetId).map((run) => ({ ...run, models: models.get(run.id) ?? [] }))
}

/** The labels that training would use, and what stands in its way, if anything does. */
export function trainingReadiness(workspace: Workspace, assetId: number, target: Target) {
  try {
    const { classes, measurements } = trainingSet(workspace, surveyAsset(workspace, assetId), {
      target,
    })
    const counts = classes.map((name) => measurements.filter((one) => one[target] === name).length)
    return { classes, counts, obstacle: null }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return { classes: [], counts: [], obstacle: { reason: error.reason, remedy: error.remedy } }
  }
}
