import type { Method, Optimizer } from '../../src-main/api/constants.ts'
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
})

export type Advanced = ReturnType<typeof defaultAdvanced>

/** What is left empty is left to the trainer's own defaults. */
export function optionsOf(advanced: Advanced, sensors: string[]): Partial<TrainingRequest> {
  const { method, fiveFold, published, leftOut, optimizer, learningRate, epochs, seed } = advanced
  return {
    method: published ? 'joint' : (method ?? undefined),
    folds: fiveFold ? FOLDS : 1,
    preset: published ? 'published' : undefined,
    sensors: leftOut.length > 0 ? sensors.filter((name) => !leftOut.includes(name)) : undefined,
    optimizer,
    learningRate: learningRate ?? undefined,
    epochs: epochs ?? undefined,
    seed: seed ?? undefined,
  }
}
