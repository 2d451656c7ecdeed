import { labelHashes } from '../../history/labels.ts'
import { beginRun } from '../../history/runs.ts'
import { isCamera } from '../../learning/model-card.ts'
import type { Example } from '../../learning/training/dataset.ts'
import type { SharingMachine, TrainingOptions } from '../../learning/training/outcome.ts'
import type { Split } from '../../learning/training/splits.ts'
import { UserError } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { examplesOf, finishRun, learnFrom } from '../train/train.ts'
import { sharedMeaning } from './meaning.ts'
import { poolMachines } from './pool.ts'

interface Request {
  assetId: number
  others: number[]
  options: Omit<TrainingOptions, 'folds'>
}

/**
 * Trains once on all the machines' labels. Each gets its own record of the run and its models, all
 * together or not at all, so none depends on another afterwards. Gives the first asset's run.
 */
export async function trainShared(context: TaskContext, request: Request): Promise<number> {
  const { workspace } = context
  const startedAt = Date.now()
  const assetIds = [...new Set([request.assetId, ...request.others])]
  const members = poolMachines(workspace, assetIds, request.options)
  const hashes = assetIds.map((id) => labelHashes(workspace, id)[request.options.target])
  const byMachine: Example[][] = []
  let position = 0
  for (const { survey, set } of members) {
    const own = await examplesOf(context, survey.asset.id, set)
    byMachine.push(own.map((one) => ({ ...one, group: survey.asset.name, position: position++ })))
  }

  const split = splitByMachine(byMachine)
  const options = { ...request.options, folds: split.folds.length }
  const [{ set, survey }] = members
  const lesson = {
    set: { ...set, measurements: members.flatMap((member) => member.set.measurements) },
    ...{ examples: byMachine.flat(), split, simulated: survey.asset.simulated },
  }
  const { outcome, models } = await learnFrom(context, lesson, options)

  const scores = byMachine.map((examples, at): Omit<SharingMachine, 'own'> => {
    const fold = split.folds.indexOf(examples)
    const labels = labelsOf(examples)
    const byMethod = outcome.results.map((one) => [one.method, one.foldAccuracies[fold]])
    return {
      name: members[at].survey.asset.name,
      labelled: examples.length,
      classes: set.classes.filter((_, label) => labels.has(label)),
      accuracy: fold < 0 ? null : Object.fromEntries(byMethod),
    }
  })
  const unknownUnit = set.sensors.some((sensor) => !isCamera(sensor) && sensor.unit === 'unknown')
  const [runId] = workspace.transaction(() =>
    members.map(({ survey: { asset }, set: { sensors, running } }, at) => {
      const machines = scores.map((score, other) => ({ ...score, own: other === at }))
      const meaning = sharedMeaning({ ...outcome, machines }, unknownUnit)
      const id = beginRun(workspace, asset.id, options, startedAt)
      finishRun(workspace, id, {
        outcome: { ...outcome, machines, meaning, labelHash: hashes[at] },
        models: models.map(({ card, onnx }) => ({ card: { ...card, sensors, running }, onnx })),
      })
      return id
    }),
  )
  return runId
}

const labelsOf = (examples: Example[]) => new Set(examples.map(({ label }) => label))

/** A machine is tested only if the others leave two classes to tell apart. If not, it is only learned. */
function splitByMachine(byMachine: Example[][]): Split {
  const folds = byMachine.filter(
    (own) => own.length > 0 && labelsOf(byMachine.filter((other) => other !== own).flat()).size > 1,
  )
  if (folds.length === 0) {
    throw new UserError(
      'Whichever machine is held out, the others have only one class between them, so the model cannot be tested.',
      'Add a machine that has been both healthy and damaged.',
    )
  }
  const unsplit = byMachine.filter((own) => !folds.includes(own)).flat()
  return { folds, kinds: ['machine'], unsplit }
}
