import { z } from 'zod'
import { listExperiments } from '../history/experiments.ts'
import { TARGETS } from '../vocabulary.ts'
import { planExperiment } from '../workflows/experiments/plan.ts'
import { runsWithModels } from '../workflows/train/runs.ts'
import { likeMachines, twinsToShareWith } from '../workflows/sharing/likeness.ts'
import { procedure } from './procedure.ts'
import { id, ofAsset, whole } from './schemas.ts'
import { trainingOptions } from './training.ts'

/** Each machine is held out in turn, so the time grows with the square of their number. */
const MOST_MACHINES = 50

const experiment = trainingOptions
  .pick({ assetId: true, target: true, sensors: true, seed: true, preset: true, epochs: true })
  .extend({ compare: z.enum(['modalities', 'optimizers']), folds: whole(2, 10).default(5) })

const sharing = trainingOptions.omit({ folds: true }).extend({
  others: z
    .array(id)
    .min(1, 'must name another machine')
    .max(MOST_MACHINES - 1, `must be at most ${MOST_MACHINES - 1} machines`)
    .optional(),
})

export const experiments = {
  plan: procedure(experiment, ({ workspace }, { assetId, ...options }) =>
    planExperiment(workspace, assetId, options),
  ),

  /** It never changes the asset's model. */
  run: procedure(experiment, ({ jobs }, { assetId, ...options }) =>
    jobs.run('experiment', { assetId, options }),
  ),

  list: procedure(ofAsset, ({ workspace }, { assetId }) => listExperiments(workspace, assetId)),

  explain: procedure(
    ofAsset.extend(z.object({ number: id, modelId: id, target: z.enum(TARGETS) }).partial().shape),
    ({ jobs }, request) => jobs.run('explain', request),
  ),

  likeMachines: procedure(
    trainingOptions.pick({ assetId: true, sensors: true }),
    ({ workspace }, { assetId, sensors }) => likeMachines(workspace, assetId, sensors),
  ),

  /** Trains one model for the asset and the `others`, by default its twins, and gives the asset's record of the run. */
  share: procedure(sharing, async ({ workspace, jobs }, { assetId, others: given, ...options }) => {
    const others = given ?? twinsToShareWith(workspace, assetId, MOST_MACHINES - 1)
    const runId = await jobs.run('share', { assetId, others, options })
    return runsWithModels(workspace, assetId).find((run) => run.id === runId)!
  }),
}
