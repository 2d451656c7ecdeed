import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import type { Target } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { surveyAsset, type Survey } from '../survey.ts'
import { trainingSet } from './training-set.ts'

/** The labels that training would use, and what stands in its way, if anything does. */
export function readinessOf(workspace: Workspace, survey: Survey, target: Target) {
  try {
    const { classes, measurements } = trainingSet(workspace, survey, { target })
    const counts = classes.map((name) => measurements.filter((one) => one[target] === name).length)
    return { classes, counts, obstacle: null }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return { classes: [], counts: [], obstacle: { reason: error.reason, remedy: error.remedy } }
  }
}

export type Readiness = ReturnType<typeof readinessOf>

export const trainingReadiness = (
  { workspace }: Pick<TaskContext, 'workspace'>,
  { assetId, target }: { assetId: number; target: Target },
) => readinessOf(workspace, surveyAsset(workspace, assetId), target)
