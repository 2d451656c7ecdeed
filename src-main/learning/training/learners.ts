import { labelledRows, type Example, type Task } from './dataset.ts'
import { createJointFit, type JointFit, type Watcher } from './fit-joint.ts'
import { fitMvda } from './fit-mvda.ts'
import { fitExtractors, fitPublishedHead, type Extractor } from './fit-published-mvda.ts'
import { fitSpectral } from './fit-spectral.ts'
import type { Fitted } from './fitted.ts'
import type { TrainingOptions } from './outcome.ts'
import { lessonsOf, recipeFor } from './recipe.ts'

export type { Watcher }

/** `examples` and `validation` together make up `trainingPart`. */
interface Parts {
  trainingPart: Example[]
  examples: Example[]
  validation: Example[]
}

/** What a run needs of a method. */
export interface Learner {
  /** Starts afresh. */
  learn(parts: Parts, watcher: Watcher): Promise<Fitted>
  /** Takes in `examples`, which include those that it has learned. */
  learnMore(examples: Example[], onStep: Watcher['onStep']): Promise<Fitted>
  /** In place of `learnMore`, for the model that will be saved. */
  learnLast?: Learner['learnMore']
  dispose(): void
}

export function spectralLearner(task: Task): Learner {
  return {
    learn: async ({ examples }) => fitSpectral(task, examples),
    learnMore: async (examples) => fitSpectral(task, examples),
    dispose() {},
  }
}

export function mvdaLearner(task: Task, options: TrainingOptions): Learner {
  if (options.preset === 'published') return publishedMvdaLearner(task, options)
  return {
    learn: async (parts) => fitMvda(task, parts, options),
    learnMore: async (examples) => fitMvda(task, { examples }, options),
    dispose() {},
  }
}

/** The CNNs and their components stay as first learned. MvDA and the SVM take in the rest. */
function publishedMvdaLearner(task: Task, options: TrainingOptions): Learner {
  let extractors: Extractor[]
  return {
    async learn(parts, watcher) {
      const fitted = await fitExtractors(task, parts, options, watcher)
      extractors = fitted.extractors
      return {
        ...(await fitPublishedHead(task, extractors, parts.examples)),
        ranking: fitted.ranking,
      }
    },
    learnMore: (examples) => fitPublishedHead(task, extractors, examples),
    dispose() {},
  }
}

/** `weights` are an earlier run's, to go on from. */
export function jointLearner(
  task: Task,
  options: TrainingOptions,
  weights?: Float32Array,
): Learner {
  let fit: JointFit | undefined
  let lessons: ReturnType<typeof lessonsOf>
  return {
    async learn(parts, watcher) {
      fit?.dispose()
      const recipe = recipeFor(options, labelledRows(parts.trainingPart).length)
      lessons = lessonsOf(recipe, weights !== undefined)
      fit = await createJointFit(task, parts.trainingPart, recipe, options, weights)
      return fit.learn(parts, lessons.first, watcher)
    },
    learnMore: (examples, onStep) =>
      fit!.learn({ examples, validation: [] }, lessons.further, { onStep }),
    learnLast: (examples, onStep) =>
      fit!.learn({ examples, validation: [] }, lessons.last, { onStep }),
    dispose: () => fit?.dispose(),
  }
}
