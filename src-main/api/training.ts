import { z } from 'zod'
import { activateModel, getModel, readModelFile } from '../history/models.ts'
import { ENGINES, methodOf, METHODS, OPTIMIZERS, TARGETS, type Target } from '../vocabulary.ts'
import { trainingReadiness, type Readiness } from '../workflows/train/readiness.ts'
import { learnsFromFrames, runsWithModels, runTraining } from '../workflows/train/runs.ts'
import { upToDate, whenGraded } from './health.ts'
import { currentView, isShort } from './long-history.ts'
import { procedure } from './procedure.ts'
import { id, learningRate, name, ofAsset, seed, whole } from './schemas.ts'

const ofTarget = ofAsset.extend({ target: z.enum(TARGETS) })

export const trainingOptions = ofTarget.extend({
  method: z.enum(METHODS).optional(),
  sensors: z.array(name).min(1, 'must name a sensor').optional(),
  folds: whole(1, 10).optional(),
  seed,
  preset: z.literal('published').optional(),
  fresh: z.boolean().optional(),
  engine: z.enum(ENGINES).default('onnx'),
  optimizer: z.enum(OPTIMIZERS).default('adam'),
  learningRate: learningRate.optional(),
  epochs: whole(1, 1000).optional(),
  snrDb: z.number().min(-20, 'must be at least -20').max(60, 'must be at most 60').optional(),
})

export const training = {
  readiness: procedure(
    ofTarget,
    whenGraded(async (context, input) => {
      if (isShort(context, input.assetId)) return trainingReadiness(context, input)
      const kept = currentView<Record<Target, Readiness>>(context, input.assetId, 'readiness')
      return kept?.[input.target] ?? context.jobs.run('trainingReadiness', input)
    }),
  ),

  /** The published preset names its paper's method, and for `joint` five folds, unless told otherwise. */
  train: procedure(trainingOptions, async (context, { assetId, ...given }) => {
    const { workspace, jobs } = context
    await upToDate(context, [assetId])
    const isOpen = given.preset && !given.method && given.target === 'condition'
    const frames = isOpen && learnsFromFrames(workspace, assetId, given)
    const method = given.preset ? methodOf({ ...given, frames }) : given.method
    const folds = given.folds ?? (given.preset && method !== 'mvda' ? 5 : 1)
    return runTraining(workspace, jobs, assetId, { ...given, method, folds })
  }),

  runs: procedure(ofAsset, ({ workspace }, { assetId }) => runsWithModels(workspace, assetId)),

  /** Makes one of the asset's models, from any past run, the one that assesses it. */
  activate: procedure(ofAsset.extend({ modelId: id }), ({ workspace }, { assetId, modelId }) => {
    readModelFile(workspace, getModel(workspace, assetId, modelId))
    activateModel(workspace, modelId)
    return runsWithModels(workspace, assetId)
  }),
}
