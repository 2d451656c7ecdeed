import { methodOf, type Method } from '../../vocabulary.ts'
import { isCamera, type Calibration } from '../model-card.ts'
import { mean, median, sum } from '../../signal/statistics.ts'
import type { Example, Task } from './dataset.ts'
import { calibrate, eachKind, eachSensor, meritOf, tryModel, type Trial } from './evaluate.ts'
import type { Fitted } from './fitted.ts'
import {
  jointLearner,
  mvdaLearner,
  spectralLearner,
  type Learner,
  type Watcher,
} from './learners.ts'
import type { CurvePoint, MethodResult, TrainingOptions } from './outcome.ts'
import { FURTHER_STEPS_SHARE, RESUMED_STEPS } from './recipe.ts'
import { accuracyOf, scoresOf } from './scores.ts'
import type { Start } from './starting-point.ts'
import { allBut, splitExamples, type Split } from './splits.ts'

const VALIDATION_FOLDS = 7

/** The network carries a lone correction further than an exception, which validation cannot show. */
const CORRECTIONS_ALLOWANCE = 0.02

export interface TrainedModel extends Fitted {
  calibration: Calibration
  result: MethodResult
  /** From `joint`'s first fold: where a later run may start. */
  start?: Start
}

export type OnProgress = (stage: string, share: number, curves: CurvePoint[]) => void

interface FoldResult extends Trial {
  calibration: Calibration
  /** On the validation part. */
  merit: number
  /** How many independent cases that part had: groups where it is split by them. */
  validated: number
  ranking: Fitted['ranking']
  start?: Start
}

/**
 * Scores the method and the yardstick on `split`, then lets each learn from every example. A `start`
 * must have learned nothing of the split's first fold, which is then the only one tested.
 */
export async function train(
  task: Task,
  split: Split,
  options: TrainingOptions,
  onProgress: OnProgress,
  start?: Start,
): Promise<{ chosen: Method; models: TrainedModel[]; curves: CurvePoint[] }> {
  const tests = split.folds.slice(0, options.folds).filter((fold) => fold.length > 0)
  const curves: CurvePoint[] = []
  // Progress counts in first lessons. Each fold has a further one, and so does the end.
  const further = furtherShare(start)
  const perFold = 1 + further
  const last = start ? RESUMED_STEPS.last / RESUMED_STEPS.first : further
  const progress = (stage: string, lessons: number) =>
    onProgress(stage, lessons / (tests.length * perFold + last), curves)

  async function trainWith(learner: Learner) {
    const folds: FoldResult[] = []
    for (const [fold, test] of tests.entries()) {
      const stage = tests.length > 1 ? `Training fold ${fold + 1} of ${tests.length}` : 'Training'
      const watcher: Watcher = {
        onStep: (lessons) => progress(stage, fold * perFold + lessons),
        onLook: (point) => curves.push({ fold, ...point }),
      }
      folds.push(await runFold(task, learner, allBut(split, test), test, watcher, start))
    }
    const fitted = await (learner.learnLast ?? learner.learnMore)(allBut(split, null), (share) =>
      progress('Learning from every measurement', tests.length * perFold + last * share),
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
  const learner =
    method === 'mvda' ? mvdaLearner(task, options) : jointLearner(task, options, start?.weights)
  const own = await trainWith(learner).finally(learner.dispose)
  // `mvda` is built for noise and other loads, which validation seldom holds. To displace it the
  // yardstick must lead by more than chance could, which is at most one part in √n.
  const hasCorrections = split.folds.flat().some(({ corrected }) => corrected)
  const allowance =
    method === 'mvda' ? 1 / Math.sqrt(own.validated) : hasCorrections ? CORRECTIONS_ALLOWANCE : 0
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
  start?: Start,
): Promise<FoldResult> {
  const inner = start
    ? splitAsBefore(trainingPart, start.validation)
    : splitExamples(trainingPart, VALIDATION_FOLDS, true)
  const [validation] = inner.folds
  const first = await learner.learn(
    { trainingPart, examples: allBut(inner, validation), validation },
    watcher,
  )
  const calibration = await calibrate(task, first, validation)
  const merit = meritOf(await tryModel(task, first, calibration, validation, eachSensor(task)))
  const second = await learner.learnMore(trainingPart, (share) =>
    watcher.onStep(1 + furtherShare(start) * share),
  )
  const positions = new Set(validation.map(({ position }) => position))
  return {
    calibration,
    merit,
    validated: inner.kinds.includes('group') ? groupsIn(validation) : validation.length,
    ranking: first.ranking,
    start: first.weights && { weights: first.weights, validation: positions },
    ...(await tryModel(task, second, calibration, test, [...eachSensor(task), ...eachKind(task)])),
  }
}

function splitAsBefore(examples: Example[], validating: Set<number>): Split {
  const those = (wanted: boolean) =>
    examples.filter(({ position }) => validating.has(position) === wanted)
  return { folds: [those(true), those(false)], kinds: [], unsplit: [] }
}

/** A further lesson's length, in first lessons. */
const furtherShare = (start?: Start) =>
  start ? RESUMED_STEPS.further / RESUMED_STEPS.first : FURTHER_STEPS_SHARE

const groupsIn = (examples: Example[]) => new Set(examples.map(({ group }) => group)).size

function summarise(task: Task, fitted: Fitted, folds: FoldResult[]): TrainedModel {
  const temperature = (which: keyof Calibration) =>
    median(folds.map(({ calibration }) => calibration[which]))
  const without = (absence: number) => {
    const guesses = folds.flatMap(({ guessesWithout }) => guessesWithout[absence])
    return guesses.length > 0 ? [accuracyOf(guesses)] : []
  }
  const { sensors } = task
  const withoutSensor = sensors.flatMap(({ name }, at) =>
    without(at).map((accuracy) => ({ sensor: name, accuracy })),
  )
  const withoutKind = eachKind(task).flatMap(([first], at) =>
    without(sensors.length + at).map((accuracy) => ({ kind: sensors[first].kind, accuracy })),
  )
  const guesses = folds.flatMap((fold) => fold.guesses)
  return {
    ...fitted,
    ranking: folds[0].ranking,
    start: folds[0].start,
    calibration: { complete: temperature('complete'), partial: temperature('partial') },
    result: {
      method: fitted.encoding.method,
      ...scoresOf(guesses, task.classes.length),
      foldAccuracies: folds.map((fold) => accuracyOf(fold.guesses)),
      withoutSensor,
      withoutKind,
    },
  }
}
