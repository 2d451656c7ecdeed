import type { Optimizer } from '../../vocabulary.ts'
import { logitsInChunks } from './chunks.ts'
import { compilerFor } from './compiler.ts'
import { classification, inference, TARGETS_FEED } from './computations.ts'
import { exportNetwork } from './export.ts'
import { createLearner, type Learner, type LearnerOptions } from './learner.ts'
import type { Network } from './network.ts'
import { feedShapes, inputShapes } from './scope.ts'
import type { Arrays, Program } from './session.ts'
import { byName, feedsOf } from './store.ts'

export interface Batch {
  inputs: Arrays
  /** [batch, classes]: each sample's class shares, times its weight. */
  targets: Float32Array
}

export interface TrainerOptions extends Omit<LearnerOptions, 'objective'> {
  network: Network
  optimizer: Optimizer
}

/** A learner for a classifier. */
export interface Trainer extends Pick<Learner, 'settle' | 'snapshot' | 'restore' | 'dispose'> {
  /** Learns from one full batch. The loss and logits are those before the update. */
  step(batch: Batch, learningRate: number): Promise<{ loss: number; logits: Float32Array }>
  /** Settles, then gives the logits, [count, classes], that the exported model will give. */
  predict(inputs: Arrays, count: number): Promise<Float32Array>
  /** The deployable ONNX file. */
  exportModel(): Uint8Array
}

export async function createTrainer({ network, ...options }: TrainerOptions): Promise<Trainer> {
  const learner = await createLearner({ ...options, objective: classification(network) })
  const { learned, parts, settle, snapshot, restore } = learner
  let predictors: Program[] | undefined

  return {
    settle,
    snapshot,
    restore,

    async step({ inputs, targets }, learningRate) {
      const batch = { ...inputs, [TARGETS_FEED]: targets }
      const { loss, answers } = await learner.step(batch, learningRate)
      return { loss, logits: answers }
    },

    async predict(inputs, count) {
      await settle()
      const stateShapes = feedShapes(learned.map(({ slot }) => slot))
      const shapesFor = (batch: number) => ({ ...inputShapes(network, batch), ...stateShapes })
      predictors ??= await compilerFor(options.engine).anyBatch(
        shapesFor,
        inference(network),
        parts,
      )
      return logitsInChunks(predictors, network, inputs, count, feedsOf(learned))
    },

    exportModel: () => exportNetwork(network, byName(learned)),

    dispose() {
      learner.dispose()
      predictors?.forEach((predictor) => predictor.dispose())
    },
  }
}
