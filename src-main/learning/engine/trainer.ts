import { createRandom } from '../../signal/random.ts'
import { UserError } from '../../user-error.ts'
import type { Engine, Optimizer } from '../../vocabulary.ts'
import { logitsInChunks } from './chunks.ts'
import { compilerFor } from './compiler.ts'
import { inference, TARGETS_FEED, trainingStep } from './computations.ts'
import { encodeNetwork } from './export.ts'
import type { Network } from './network.ts'
import { createOptimizer } from './optimizers.ts'
import { feedName, findSlots, inputShapes } from './scope.ts'
import type { Arrays, Program } from './session.ts'
import { createStore, draw, type Store } from './store.ts'

export interface TrainerOptions {
  network: Network
  batchSize: number
  optimizer: Optimizer
  engine: Engine
  /** Decides the starting weights and the dropout masks. */
  seed: number
  /** Each step shrinks matrices and filters by `weightDecay × learningRate`, as AdamW does. */
  weightDecay?: number
}

export interface Batch {
  inputs: Arrays
  /** [batch, classes]: each sample's class shares, times its weight. */
  targets: Float32Array
}

export interface Trainer {
  /** Learns from one full batch. The loss and logits are those before the update. */
  step(batch: Batch, learningRate: number): Promise<{ loss: number; logits: Float32Array }>
  /** The logits, [count, classes], that the exported model would give now. */
  predict(inputs: Arrays, count: number): Promise<Float32Array>
  /** A copy of the weights and running statistics. */
  snapshot(): Float32Array
  restore(snapshot: Float32Array): void
  /** The deployable ONNX file. */
  exportModel(): Uint8Array
  dispose(): void
}

/** The newest batch's share in a running statistic. */
const STATISTIC_RATE = 0.1

export async function createTrainer(options: TrainerOptions): Promise<Trainer> {
  const { network, batchSize, weightDecay = 0 } = options
  const compiler = compilerFor(options.engine)
  const slots = findSlots(network, batchSize)
  const weights = createStore(slots, 'weight')
  const statistics = createStore(slots, 'statistic')
  const masks = createStore(slots, 'mask')
  const random = createRandom(options.seed)
  draw(weights, random)
  draw(statistics, random)

  const learned = [...weights.entries, ...statistics.entries]
  const forStep = feedsOf([...learned, ...masks.entries])
  const forPrediction = feedsOf(learned)
  const stepper = await compiler.fixed(
    {
      ...inputShapes(network, batchSize),
      ...forStep.shapes,
      [TARGETS_FEED]: [batchSize, network.classes],
    },
    trainingStep(network, slots),
  )
  const update = createOptimizer(options.optimizer, weights.values)
  let predictor: Program | undefined
  let steps = 0

  return {
    async step({ inputs, targets }, learningRate) {
      draw(masks, random)
      const feeds = { ...inputs, ...forStep.arrays, [TARGETS_FEED]: targets }
      const { loss, logits, gradients, observed } = await stepper.run(feeds)
      if (!Number.isFinite(loss[0])) throw diverged()
      if (weightDecay > 0) shrink(weights, 1 - weightDecay * learningRate)
      update(gradients, learningRate)
      // A plain mean at first, so that a short run is not left with the starting values.
      blend(statistics.values, observed, Math.max(STATISTIC_RATE, 1 / ++steps))
      return { loss: loss[0], logits }
    },

    async predict(inputs, count) {
      const { run } = (predictor ??= await compiler.anyBatch(
        (batch) => ({ ...inputShapes(network, batch), ...forPrediction.shapes }),
        inference(network),
      ))
      return logitsInChunks(network, inputs, count, (chunk) =>
        run({ ...chunk, ...forPrediction.arrays }),
      )
    },

    snapshot() {
      const snapshot = new Float32Array(weights.values.length + statistics.values.length)
      snapshot.set(weights.values)
      snapshot.set(statistics.values, weights.values.length)
      return snapshot
    },

    restore(snapshot) {
      if (snapshot.length !== weights.values.length + statistics.values.length) {
        throw new Error('The snapshot is of another network.')
      }
      weights.values.set(snapshot.subarray(0, weights.values.length))
      statistics.values.set(snapshot.subarray(weights.values.length))
    },

    exportModel: () =>
      encodeNetwork(
        network,
        Object.fromEntries(learned.map(({ slot, view }) => [slot.name, view])),
      ),

    dispose() {
      stepper.dispose()
      predictor?.dispose()
    },
  }
}

function feedsOf(entries: Store['entries']) {
  return {
    shapes: Object.fromEntries(entries.map(({ slot }) => [feedName(slot), slot.shape])),
    arrays: Object.fromEntries(entries.map(({ slot, view }) => [feedName(slot), view])),
  }
}

function shrink(weights: Store, factor: number): void {
  for (const { slot, view } of weights.entries) {
    if (slot.role !== 'weight' || 'constant' in slot.start) continue
    for (let at = 0; at < view.length; at++) view[at] *= factor
  }
}

function blend(running: Float32Array, observed: Float32Array, rate: number): void {
  for (let at = 0; at < running.length; at++) running[at] += rate * (observed[at] - running[at])
}

function diverged(): UserError {
  return new UserError(
    'Training became unstable: its loss is no longer a number.',
    'Lower the learning rate, or exclude measurements with extreme values, and train again.',
  )
}
