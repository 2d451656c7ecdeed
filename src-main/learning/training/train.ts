import { methodOf, type Method } from '../../vocabulary.ts'
import { isCamera, type Calibration } from '../model-card.ts'
import { mean, median, sum } from '../statistics.ts'
import type { Example, Task } from './dataset.ts'
import { calibrate, meritOf, tryModel, type Trial } from './evaluate.ts'
import type { Fitted } from './fitted.ts'
import {
  jointLearner,
  mvdaLearner,
  spectralLearner,
  type Learner,
  type Watcher,
} from './learners.ts'
import type { CurvePoint, MethodResult, TrainingOptions } from './outcome.ts'
import { FURTHER_STEPS_SHARE } from './recipe.ts'
import { accuracyOf, scoresOf } from './scores.ts'
import { allBut, splitExamples, type Split } from './splits.ts'

/** A single run holds out one of this many folds for the test. */
export const HOLD_OUT_FOLDS = 5
const VALIDATION_FOLDS = 7

export interface TrainedModel extends Fitted {
  calibration: Calibration
  result: MethodResult
}

export type OnProgress = (stage: string, share: number, curves: CurvePoint[]) => void

interface FoldResult extends Trial {
  calibration: Calibration
  /** On the validation part. */
  merit: number
  /** How many independent cases that part had: groups where it is split by them. */
  validated: number
  ranking: Fitted['ranking']
}

/** Scores the method and the yardstick on `split`, then lets each learn from every example. */
export async function train(
  task: Task,
  split: Split,
  options: TrainingOptions,
  onProgress: OnProgress,
): Promise<{ chosen: Method; models: TrainedModel[]; curves: CurvePoint[] }> {
  const tests = split.folds.slice(0, options.folds).filter((fold) => fold.length > 0)
  const curves: CurvePoint[] = []
  // Progress counts in first lessons. Each fold has a further one, and so does the end.
  const perFold = 1 + FURTHER_STEPS_SHARE
  const progress = (stage: string, lessons: number) =>
    onProgress(stage, lessons / (tests.length * perFold + FURTHER_STEPS_SHARE), curves)

  async function trainWith(learner: Learner) {
    const folds: FoldResult[] = []
    for (const [fold, test] of tests.entries()) {
      const stage = tests.length > 1 ? `Training fold ${fold + 1} of ${tests.length}` : 'Training'
      folds.push(
        await runFold(task, learner, allBut(split, test), test, {
          onStep: (lessons) => progress(stage, fold * perFold + lessons),
          onLook: (point) => curves.push({ fold, ...point }),
        }),
      )
    }
    const fitted = await learner.learnMore(allBut(split, null), (share) =>
      progress(
        'Learning from every measurement',
        tests.length * perFold + FURTHER_STEPS_SHARE * share,
      ),
    )
    const merit = mean(folds.map(({ merit }) => merit))
    return {
      ...summarise(task, fitted, folds),
      merit,
      validated: sum(folds.map(({ validated }) => validated)),
    }
  }

  progress('Training', 0)
  const yardstick = await trainWith(spectralLearner(task))
  if (options.method === 'spectral') return { chosen: 'spectral', models: [yardstick], curves }

  const method = methodOf({ ...options, frames: task.sensors.some(isCamera) })
  const learner = (method === 'mvda' ? mvdaLearner : jointLearner)(task, options)
  const own = await trainWith(learner).finally(learner.dispose)
  // `mvda` is built for noise and other loads, which validation seldom holds. To displace it the
  // yardstick must lead by more than chance could, which is at most one part in √n.
  const allowance = method === 'mvda' ? 1 / Math.sqrt(own.validated) : 0
  const chosen = options.method ?? (own.merit + allowance > yardstick.merit ? method : 'spectral')
  return { chosen, models: [own, yardstick], curves }
}

/**
 * Calibrates and judges on a validation part, which the model then learns too: a rare level has few
 * examples to spare. Nothing here but the final trial sees `test`.
 */
export async function runFold(
  task: Task,
  learner: Learner,
  trainingPart: Example[],
  test: Example[],
  watcher: Watcher,
): Promise<FoldResult> {
  const inner = splitExamples(trainingPart, VALIDATION_FOLDS, true)
  const [validation] = inner.folds
  const first = await learner.learn(
    { trainingPart, examples: allBut(inner, validation), validation },
    watcher,
  )
  const calibration = await calibrate(task, first, validation)
  const merit = meritOf(await tryModel(task, first, calibration, validation))
  const second = await learner.learnMore(trainingPart, (share) =>
    watcher.onStep(1 + FURTHER_STEPS_SHARE * share),
  )
  return {
    calibration,
    merit,
    validated: inner.kinds.includes('group') ? groupsIn(validation) : validation.length,
    ranking: first.ranking,
    ...(await tryModel(task, second, calibration, test)),
  }
}

const groupsIn = (examples: Example[]) => new Set(examples.map(({ group }) => group)).size

function summarise(task: Task, fitted: Fitted, folds: FoldResult[]): TrainedModel {
  const temperature = (which: keyof Calibration) =>
    median(folds.map(({ calibration }) => calibration[which]))
  const withoutSensor = task.sensors.flatMap(({ name }, sensor) => {
    const guesses = folds.flatMap(({ guessesWithout }) => guessesWithout[sensor])
    return guesses.length > 0 ? [{ sensor: name, accuracy: accuracyOf(guesses) }] : []
  })
  const guesses = folds.flatMap((fold) => fold.guesses)
  return {
    ...fitted,
    ranking: folds[0].ranking,
    calibration: { complete: temperature('complete'), partial: temperature('partial') },
    result: {
      method: fitted.encoding.method,
      ...scoresOf(guesses, task.classes.length),
      foldAccuracies: folds.map((fold) => accuracyOf(fold.guesses)),
      withoutSensor,
    },
  }
}
