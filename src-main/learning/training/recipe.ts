import { PUBLISHED_SIZES, PUBLISHED_TOKENS, type JointSizes } from '../networks/joint.ts'
import { clamp } from '../../signal/statistics.ts'
import type { TrainingOptions } from './outcome.ts'

export const BATCH = 64
const LOOKS = 20

export interface Schedule {
  steps: number
  learningRate: number
  /** How often it looks at the validation part. */
  looks: number
}

export interface Recipe extends Schedule {
  sizes: JointSizes
  tokens: number
  /**
   * Our departures from the paper: level features, sensors dropped at random, rare classes weighed
   * up, a falling learning rate, and keeping the weights that did best on the validation part.
   */
  departures: boolean
  weightDecay: number
}

/** The paper's structure, narrower: it scores the same in a fraction of the time. */
const DEFAULT_SIZES: JointSizes = {
  width: 16,
  heads: 2,
  layers: 6,
  channels: [8, 16, 32],
  dropout: 0.5,
  sideWidth: 64,
}

export const LEARNING_RATES = {
  published: { adam: 0.001, sgd: 0.01, adadelta: 1 },
  default: { adam: 0.005, sgd: 0.05, adadelta: 1 },
}

/** How to train on `rows` windows. */
export function recipeFor(options: TrainingOptions, rows: number): Recipe {
  const stepsFor = (epochs: number) => Math.ceil((epochs * rows) / BATCH)
  const learningRate =
    options.learningRate ?? LEARNING_RATES[options.preset ?? 'default'][options.optimizer]
  if (options.preset === 'published') {
    const steps = stepsFor(options.epochs ?? 50)
    const network = { sizes: PUBLISHED_SIZES, tokens: PUBLISHED_TOKENS }
    return { ...network, departures: false, learningRate, weightDecay: 0, steps, looks: LOOKS }
  }
  const steps = options.epochs ? stepsFor(options.epochs) : clamp(stepsFor(30), 300, 1200)
  return {
    sizes: DEFAULT_SIZES,
    tokens: 8,
    departures: true,
    learningRate,
    weightDecay: 0.05,
    steps,
    looks: LOOKS,
  }
}

/** To take in more examples, a trained network goes on briefly and gently. */
export const FURTHER_STEPS_SHARE = 0.25
const FURTHER_RATE_SHARE = 0.4

const FURTHER_LOOKS = 2

/**
 * A network from an earlier run needs no more steps than these. The last lesson is the first to see
 * the corrections in the test part, and a hurried one lets them spill over to other measurements.
 */
export const RESUMED_STEPS = { first: 50, further: 40, last: 150 }

/** For the examples that are not held out, then with the validation part, and last with them all. */
export function lessonsOf(recipe: Recipe, isResumed: boolean) {
  const gently = (steps: number): Schedule => ({
    steps: Math.min(Math.ceil(steps), recipe.steps),
    learningRate: FURTHER_RATE_SHARE * recipe.learningRate,
    looks: FURTHER_LOOKS,
  })
  const further = gently(FURTHER_STEPS_SHARE * recipe.steps)
  if (!isResumed) return { first: recipe, further, last: further }
  const { first, last } = RESUMED_STEPS
  return { first: gently(first), further: gently(RESUMED_STEPS.further), last: gently(last) }
}
