import type { Target } from '../../src-main/api/constants.ts'

type Classes = Record<Target, number | string | null>

/** For any of the targets that have a model. A label that it gave no answer for differs too. */
export const differs = (label: Classes, answer: Classes, targets: Target[]) =>
  targets.some((target) => label[target] !== null && answer[target] !== label[target])
