import {
  saveExperiment,
  type ExperimentOptions,
  type VariantResult,
} from '../../history/experiments.ts'
import { isCamera } from '../../learning/model-card.ts'
import type { Example, Task } from '../../learning/training/dataset.ts'
import { jointLearner } from '../../learning/training/learners.ts'
import { scoreMeaning } from '../../learning/training/meaning.ts'
import type { CurvePoint, TrainingOptions } from '../../learning/training/outcome.ts'
import { FURTHER_STEPS_SHARE, LEARNING_RATES } from '../../learning/training/recipe.ts'
import { accuracyOf, scoresOf, type Guess } from '../../learning/training/scores.ts'
import { allBut, splitExamples, type Split } from '../../learning/training/splits.ts'
import { runFold } from '../../learning/training/train.ts'
import { UserError } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { surveyAsset } from '../survey.ts'
import { examplesOf } from '../train/train.ts'
import { isClustered, trainingSet } from '../train/training-set.ts'
import { conclusionOf, curveBands, spreadOf } from './spread.ts'
import { variantsOf, type Variant } from './variants.ts'

/** Trains the network afresh for each variant on the same folds, and keeps the scores but no model. */
export async function runExperiment(
  context: TaskContext,
  { assetId, options }: { assetId: number; options: ExperimentOptions },
) {
  const startedAt = Date.now()
  const survey = surveyAsset(context.workspace, assetId)
  const recipe = { ...options, method: 'joint', engine: 'onnx' } as const
  const set = trainingSet(context.workspace, survey, recipe)
  const variants = variantsOf(options.compare, set.sensors)
  const examples = await examplesOf(context, assetId, set)
  const common = commonExamples(examples, variants)
  const split = splitExamples(common, options.folds, false)
  const tests = split.folds.filter((fold) => fold.length > 0)
  if (tests.length < 2 || new Set(common.map(({ label }) => label)).size < 2) throw tooFew()

  const results: VariantResult[] = []
  for (const [at, variant] of variants.entries()) {
    const onProgress = (folds: number) =>
      context.progress({
        stage: `${variant.name}: fold ${Math.max(1, Math.ceil(folds))} of ${tests.length}`,
        share: (at + folds / tests.length) / variants.length,
      })
    const own = { ...recipe, optimizer: variant.optimizer }
    results.push(await tryVariant(set, split, variant, own, onProgress))
  }

  // The stretches of one record share its position.
  const tested = new Set(tests.flat().map(({ position }) => position)).size
  const leftOut = examples.length - common.length
  const meaning = [
    scoreMeaning({
      splits: split.kinds,
      tested,
      clustered: isClustered(set),
      simulated: survey.asset.simulated,
    }),
    leftOut > 0 && `Left out ${leftOut} that lack one of the sensors compared.`,
    options.compare === 'modalities' &&
      set.sensors.some(isCamera) &&
      split.kinds.some((kind) => kind !== 'group') &&
      'Heat changes slowly, so frames taken close in time flatter the camera.',
  ]
    .filter(Boolean)
    .join(' ')
  return saveExperiment(context.workspace, assetId, {
    ...{ startedAt, seconds: (Date.now() - startedAt) / 1000, options },
    outcome: {
      classes: set.classes,
      variants: results,
      tested,
      conclusion: conclusionOf(results),
      meaning,
    },
  })
}

/** Those that every variant can answer for: scores on different measurements do not compare. */
const commonExamples = (examples: Example[], variants: Variant[]) =>
  examples.filter(({ rows: [row] }) =>
    variants.every(({ sensors }) => sensors.some((sensor) => row[sensor])),
  )

const tooFew = () =>
  new UserError(
    'Too few labelled measurements hold all the sensors that would be compared.',
    'Leave out a sensor that is often missing, or label more measurements that have them all.',
  )

async function tryVariant(
  set: Task,
  whole: Split,
  { name, sensors }: Variant,
  options: TrainingOptions,
  onProgress: (folds: number) => void,
): Promise<VariantResult> {
  const started = Date.now()
  const task = { ...set, sensors: sensors.map((sensor) => set.sensors[sensor]) }
  const narrow = (examples: Example[]) =>
    examples.map((example) => ({
      ...example,
      rows: example.rows.map((row) => sensors.map((sensor) => row[sensor])),
    }))
  const split = { ...whole, folds: whole.folds.map(narrow), unsplit: narrow(whole.unsplit) }
  const learner = jointLearner(task, options)
  const curves: CurvePoint[] = []
  const guesses: Guess[][] = []
  for (const [fold, test] of split.folds.filter(({ length }) => length > 0).entries()) {
    const trial = await runFold(task, learner, allBut(split, test), test, {
      onStep: (lessons) => onProgress(fold + lessons / (1 + FURTHER_STEPS_SHARE)),
      onLook: (point) => curves.push({ fold, ...point }),
    })
    guesses.push(trial.guesses)
  }
  learner.dispose()
  const foldAccuracies = guesses.map(accuracyOf)
  return {
    name,
    sensors: task.sensors.map((sensor) => sensor.name),
    learningRate: LEARNING_RATES[options.preset ?? 'default'][options.optimizer],
    ...scoresOf(guesses.flat(), task.classes.length),
    foldAccuracies,
    deviation: spreadOf(foldAccuracies)[1],
    seconds: (Date.now() - started) / 1000,
    curve: curveBands(curves),
  }
}
