import type { TaskContext } from '../jobs/job.ts'
import type { Wanted } from './model-sensors.ts'
import { storedQuestions } from './questions.ts'
import { surveyAsset } from '../survey.ts'
import { trainingSet } from './training-set.ts'

/** Measurements whose features are in memory at once. */
const LOT = 100

/** Stores the features of every `parts`th measurement that a training needs, latest first. */
export async function prepareFeatures(
  { workspace }: TaskContext,
  {
    assetId,
    options,
    part,
    parts,
  }: { assetId: number; options: Wanted; part: number; parts: number },
): Promise<void> {
  const set = trainingSet(workspace, surveyAsset(workspace, assetId), options)
  const own = set.measurements.filter((_, at) => at % parts === part).reverse()
  for (let start = 0; start < own.length; start += LOT) {
    await storedQuestions({ workspace, progress() {} }, assetId, set, own.slice(start, start + LOT))
  }
}
