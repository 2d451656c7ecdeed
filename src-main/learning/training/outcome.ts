import type { Engine, Method, Optimizer, Target } from '../../vocabulary.ts'
import type { ModelSensor } from '../model-card.ts'
import type { Scores } from './scores.ts'
import type { SplitKind } from './splits.ts'

export interface TrainingOptions {
  target: Target
  /** With none named, the better of the target's usual one and the yardstick on the validation part is kept. */
  method?: Method
  sensors?: string[]
  /** 1 holds out a fifth, once. */
  folds: number
  seed: number
  preset?: 'published'
  /** Starts from no earlier model. */
  fresh?: boolean
  engine: Engine
  optimizer: Optimizer
  learningRate?: number
  epochs?: number
  /** For `mvda`: the strongest noise that it learns, or as published, the noise that it adds. */
  snrDb?: number
}

export interface SensorQuality {
  sensor: string
  /** By its spectrum alone, on the validation part's windows. */
  accuracy: number | null
  /** The distance between its two closest classes, in standard deviations. */
  separation: number
}

/** A window in MvDA's common space. */
export interface SpacePoint {
  /** An index into the classes. */
  label: number
  x: number
  y: number
}

/** One look at a network in training. The validation figures are null where there is no such part. */
export interface CurvePoint {
  fold: number
  epoch: number
  loss: number
  accuracy: number
  validationLoss: number | null
  validationAccuracy: number | null
}

export interface MethodResult extends Scores {
  method: Method
  foldAccuracies: number[]
  /** The same models' accuracy with each sensor taken away at test time. */
  withoutSensor: { sensor: string; accuracy: number }[]
  /** And with every sensor of a kind taken away. Empty where there is one kind. */
  withoutKind: { kind: ModelSensor['kind']; accuracy: number }[]
}

/** One of the machines that share a model. */
export interface SharingMachine {
  name: string
  /** It is the asset whose record of the run this is. */
  own: boolean
  labelled: number
  classes: (number | string)[]
  /** Each method's, having learned from the other machines only. Null where it was never tested. */
  accuracy: Partial<Record<Method, number>> | null
}

export interface TrainingOutcome {
  /** The method that became the asset's model. */
  method: Method
  classes: (number | string)[]
  /** Labelled measurements in each class. */
  classCounts: number[]
  sensors: string[]
  splits: SplitKind[]
  /** In plain words: how the score was measured, and what it does and does not show. */
  meaning: string
  results: MethodResult[]
  curves: CurvePoint[]
  /** The run whose network this one went on from, and how many measurements had changed since. */
  resumed?: { runId: number; changed: number }
  /** Of the asset's labels when the run began. */
  labelHash?: string
  /** From `mvda`: the sensors, best first, and some of the windows that it learned. */
  ranking?: SensorQuality[]
  space?: SpacePoint[]
  /** For a model that like machines share. */
  machines?: SharingMachine[]
}
