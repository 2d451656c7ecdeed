import type { Method } from '../../vocabulary.ts'
import type { Calibration } from '../model-card.ts'
import { mean, median } from '../statistics.ts'
import { labelledRows, type Example, type Task } from './dataset.ts'
import { evaluate, type Evaluation } from './evaluate.ts'
import { createJointLearner, type JointLearner } from './fit-joint.ts'
import { fitSpectral } from './fit-spectral.ts'
import type { Fitted } from './fitted.ts'
import type { CurvePoint, MethodResult, TrainingOptions } from './outcome.ts'
import { recipeFor } from './recipe.ts'
import { accuracyOf, scoresOf } from './scores.ts'
import { allBut, splitExamples, type Split } from './splits.ts'

/** A single run holds out one of this many folds for the test. */
export const HOLD_OUT_FOLDS = 5
const VALIDATION_FOLDS = 7

/** After scoring, the network goes on briefly and gently, on everything. */
const FINAL_STEPS_SHARE = 0.3
const FINAL_RATE_SHARE = 0.3

export interface TrainedModel extends Fitted {
  calibration: Calibration
  result: MethodResult
}

export interface Trained {
  chosen: Method
  models: TrainedModel[]
  curves: CurvePoint[]
}

export type OnProgress = (stage: string, share: number, curves: CurvePoint[]) => void

/** Scores each method on `split`, then lets it learn from every example. */
export async function train(
  task: Task,
  split: Split,
  options: TrainingOptions,
  onProgress: OnProgress,
): Promise<Trained> {
  const everything = allBut(split, null)
  const tested = split.folds.slice(0, options.folds).filter((fold) => fold.length > 0)
  const curves: CurvePoint[] = []
  const evaluations: Record<Method, Evaluation[]> = { joint: [], spectral: [] }
  const progress = (stage: string, rounds: number) =>
    onProgress(stage, rounds / (tested.length + FINAL_STEPS_SHARE), curves)
  let learner: JointLearner | undefined

  try {
    for (const [fold, test] of tested.entries()) {
      const stage = tested.length > 1 ? `Training fold ${fold + 1} of ${tested.length}` : 'Training'
      progress(stage, fold)
      const { examples, validation } = setValidationAside(split, test)
      const yardstick = await fitSpectral(task, examples)
      evaluations.spectral.push(await evaluate(task, yardstick, { validation, test }))
      if (options.method === 'spectral') continue

      const recipe = recipeFor(options, labelledRows(examples).length)
      learner?.dispose()
      learner = await createJointLearner(task, examples, recipe, options)
      await learner.learn({ examples, validation }, recipe, {
        onStep: (done, planned) => progress(stage, fold + done / planned),
        onLook: (point) => curves.push({ fold, ...point }),
      })
      evaluations.joint.push(await evaluate(task, learner.fitted(), { validation, test }))
    }

    const stage = 'Learning from every measurement'
    progress(stage, tested.length)
    const models = [summarise(task, await fitSpectral(task, everything), evaluations.spectral)]
    if (learner) {
      const { steps, learningRate } = recipeFor(options, labelledRows(everything).length)
      await learner.learn(
        { examples: everything, validation: [] },
        {
          steps: Math.ceil(FINAL_STEPS_SHARE * steps),
          learningRate: FINAL_RATE_SHARE * learningRate,
        },
        {
          onStep: (done, planned) =>
            progress(stage, tested.length + (FINAL_STEPS_SHARE * done) / planned),
          onLook: () => {},
        },
      )
      models.unshift(summarise(task, learner.fitted(), evaluations.joint))
    }
    return { chosen: options.method ?? betterOnValidation(evaluations), models, curves }
  } finally {
    learner?.dispose()
  }
}

function setValidationAside(split: Split, test: Example[]) {
  const inner = splitExamples(allBut(split, test), VALIDATION_FOLDS, true)
  return { validation: inner.folds[0], examples: allBut(inner, inner.folds[0]) }
}

function betterOnValidation({ joint, spectral }: Record<Method, Evaluation[]>): Method {
  const merit = (evaluations: Evaluation[]) => mean(evaluations.map(({ merit }) => merit))
  return merit(joint) > merit(spectral) ? 'joint' : 'spectral'
}

function summarise(task: Task, fitted: Fitted, evaluations: Evaluation[]): TrainedModel {
  const temperature = (which: keyof Calibration) =>
    median(evaluations.map(({ calibration }) => calibration[which]))
  const withoutSensor = task.sensors.flatMap(({ name }, sensor) => {
    const guesses = evaluations.flatMap(({ guessesWithout }) => guessesWithout[sensor])
    return guesses.length > 0 ? [{ sensor: name, accuracy: accuracyOf(guesses) }] : []
  })
  return {
    ...fitted,
    calibration: { complete: temperature('complete'), partial: temperature('partial') },
    result: {
      method: fitted.encoding.method,
      ...scoresOf(
        evaluations.flatMap(({ guesses }) => guesses),
        task.classes.length,
      ),
      foldAccuracies: evaluations.map(({ guesses }) => accuracyOf(guesses)),
      withoutSensor,
    },
  }
}
