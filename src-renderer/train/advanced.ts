import {
  methodOf,
  takesNoise,
  type Method,
  type Optimizer,
  type Target,
} from '../../src-main/api/constants.ts'
import type { TrainingRequest } from '../api/types.ts'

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

/** The method that will be trained beside the yardstick, and its recipe. */
export const choiceOf = ({ method, published }: Advanced, target: Target) => ({
  target,
  method: methodOf({ target, method: method ?? undefined }),
  preset: published ? ('published' as const) : undefined,
})

/** What is left empty is left to the trainer's own defaults. */
export function optionsOf(
  advanced: Advanced,
  sensors: string[],
  target: Target,
): Partial<TrainingRequest> {
  const { method, fiveFold, published, leftOut, optimizer, learningRate, epochs, seed } = advanced
  return {
    method: method ?? undefined,
    folds: fiveFold ? FOLDS : 1,
    preset: published ? 'published' : undefined,
    sensors: leftOut.length > 0 ? sensors.filter((name) => !leftOut.includes(name)) : undefined,
    optimizer,
    learningRate: learningRate ?? undefined,
    epochs: epochs ?? undefined,
    seed: seed ?? undefined,
    snrDb: (takesNoise(choiceOf(advanced, target)) ? advanced.snrDb : null) ?? undefined,
  }
}
