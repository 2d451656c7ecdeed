import {
  methodOf,
  takesNoise,
  type Method,
  type Optimizer,
  type Target,
} from '../../src-main/api/constants.ts'
import type { Asset, TrainingRequest } from '../api/types.ts'

const FOLDS = 5

export const defaultAdvanced = () => ({
  method: null as Method | null,
  fiveFold: false,
  published: false,
  leftOut: [] as string[],
  optimizer: 'adam' as Optimizer,
  learningRate: null as number | null,
  epochs: null as number | null,
  seed: null as number | null,
  snrDb: null as number | null,
})

export type Advanced = ReturnType<typeof defaultAdvanced>

type Sensors = Asset['sensors']

/** The method that will be trained beside the yardstick, and its recipe. */
export function choiceOf(
  { method, published, leftOut }: Advanced,
  sensors: Sensors,
  target: Target,
) {
  const frames = sensors.some(({ name, kind }) => kind === 'thermal' && !leftOut.includes(name))
  return {
    target,
    method: methodOf({ target, method: method ?? undefined, frames }),
    preset: published ? ('published' as const) : undefined,
  }
}

/** Undefined while none is left out. */
export const sensorsOf = ({ leftOut }: Advanced, sensors: Sensors) =>
  leftOut.length > 0
    ? sensors.map(({ name }) => name).filter((name) => !leftOut.includes(name))
    : undefined

/** What is left empty is left to the trainer's own defaults. */
export function optionsOf(
  advanced: Advanced,
  sensors: Sensors,
  target: Target,
): Partial<TrainingRequest> {
  const { method, fiveFold, published, optimizer, learningRate, epochs, seed } = advanced
  return {
    method: method ?? undefined,
    folds: fiveFold ? FOLDS : 1,
    preset: published ? 'published' : undefined,
    sensors: sensorsOf(advanced, sensors),
    optimizer,
    learningRate: learningRate ?? undefined,
    epochs: epochs ?? undefined,
    seed: seed ?? undefined,
    snrDb: (takesNoise(choiceOf(advanced, sensors, target)) ? advanced.snrDb : null) ?? undefined,
  }
}
