import { listAssessments, saveAssessments } from '../../history/assessments.ts'
import { getAsset } from '../../history/assets.ts'
import { listMeasurements } from '../../history/measurements.ts'
import { activeModels, readModelFile, type Model } from '../../history/models.ts'
import type { Workspace } from '../../history/workspace.ts'
import { answerAll, type Question } from '../../learning/answer.ts'
import { loadModel } from '../../learning/engine/runtime.ts'
import { FEATURE_VERSION } from '../../learning/features/window-features.ts'
import { UserError } from '../../user-error.ts'
import { gradeAsset } from '../health/grade-asset.ts'
import type { TaskContext } from '../jobs/job.ts'
import { storedQuestions } from '../train/questions.ts'

/** Measurements whose features are in memory at once. */
const LOT = 500

export function requireModels(workspace: Workspace, assetId: number): Model[] {
  const models = activeModels(workspace, assetId)
  if (models.length > 0) return models
  const { name } = getAsset(workspace, assetId)
  throw new UserError(`"${name}" has no model yet.`, 'Label its measurements and train one.')
}

export async function openModel(workspace: Workspace, model: Model) {
  if (model.card.featureVersion !== FEATURE_VERSION) {
    throw new UserError(`Model ${model.id} is from another version of Millwright.`, 'Train again.')
  }
  const { run, dispose } = await loadModel(readModelFile(workspace, model))
  return { ask: (questions: Question[]) => answerAll(run, model.card, questions), run, dispose }
}

/** Has each active model answer for the stored measurements that it has not answered for yet. */
export async function assessStored(context: TaskContext, { assetId }: { assetId: number }) {
  requireModels(context.workspace, assetId)
  await catchUp(context, assetId)
  gradeAsset(context.workspace, assetId)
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
        await storedQuestions({ workspace, progress() {} }, assetId, model.card, lot),
      )
      const entries = answers.map((answer, at) => ({ measurementId: lot[at].id, answer }))
      saveAssessments(workspace, model.id, entries)
    }
    dispose()
  }
}
