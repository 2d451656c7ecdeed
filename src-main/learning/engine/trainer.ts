import { createRandom } from '../../signal/random.ts'
import { UserError } from '../../user-error.ts'
import type { Engine, Optimizer } from '../../vocabulary.ts'
import { logitsInChunks } from './chunks.ts'
import { compilerFor } from './compiler.ts'
import { inference } from './computations.ts'
import { exportNetwork } from './export.ts'
import type { Network } from './network.ts'
import { createOptimizer } from './optimizers.ts'
import { mapValues } from './records.ts'
import { feedShapes, findSlots, inputShapes } from './scope.ts'
import type { Arrays, Program } from './session.ts'
import { createStepper, type Batch } from './stepper.ts'
import { createStore, draw, feedsOf, type Store } from './store.ts'

export interface TrainerOptions {
  network: Network
  batchSize: number
  optimizer: Optimizer
  engine: Engine
  /** Decides the starting weights and the dropout masks. */
  seed: number
  /** Each step shrinks matrices and filters by `weightDecay × learningRate`, as AdamW does. */
  weightDecay?: number
  /**
   * A batch is learned in this many equal parts side by side, and batch normalisation sees one
   * part at a time. By default the ONNX engine halves even batches of 32 or more.
   */
  parts?: number
}

export interface Trainer {
  /** Learns from one full batch. The loss and logits are those before the update. */
  step(batch: Batch, learningRate: number): Promise<{ loss: number; logits: Float32Array }>
  /**
   * Measures batch normalisation's statistics again, on the last few batches with the weights as
   * they are now. The running averages trail the weights, and can cost much of the accuracy.
   */
  settle(): Promise<void>
  /** Settles, then gives the logits, [count, classes], that the exported model will give. */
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

/** Each costs a step. Together they are far steadier than the one part that training sees. */
const SETTLING_BATCHES = 4

/** Batch normalisation grows noisy on fewer. */
const FEWEST_SAMPLES_A_PART = 16

export async function createTrainer(options: TrainerOptions): Promise<Trainer> {
  const { network, batchSize, weightDecay = 0, parts = defaultParts(options) } = options
  if (batchSize % parts !== 0) throw new Error('The parts must divide the batch.')
  const compiler = compilerFor(options.engine)
  const slots = findSlots(network, batchSize / parts)
  const weights = createStore(slots, 'weight')
  const statistics = createStore(slots, 'statistic')
  const random = createRandom(options.seed)
  draw(weights, random)
  draw(statistics, random)

  const learned = [...weights.entries, ...statistics.entries]
  const state = feedsOf(learned)
  const stepper = await createStepper({ compiler, network, slots, batchSize, parts })
  const update = createOptimizer(options.optimizer, weights.values)
  let predictors: Program[] | undefined
  let steps = 0
  let recent: Batch[] = []
  let isSettled = true

  async function settle(): Promise<void> {
    if (isSettled || statistics.values.length === 0) return
    for (const [index, batch] of recent.entries()) {
      blend(statistics.values, (await stepper.run(batch, state)).observed, 1 / (index + 1))
    }
    isSettled = true
  }

  return {
    async step(batch, learningRate) {
      stepper.drawMasks(random)
      const { loss, logits, gradients, observed } = await stepper.run(batch, state)
      if (!Number.isFinite(loss)) throw diverged()
      if (weightDecay > 0) shrink(weights, 1 - weightDecay * learningRate)
      update(gradients, learningRate)
      // A plain mean at first, so that a short run is not left with the starting values.
      blend(statistics.values, observed, Math.max(STATISTIC_RATE, 1 / ++steps))
      recent = [...recent, copyOf(batch)].slice(-SETTLING_BATCHES)
      isSettled = false
      return { loss, logits }
    },

    settle,

    async predict(inputs, count) {
      await settle()
      const stateShapes = feedShapes(learned.map(({ slot }) => slot))
      const shapesFor = (batch: number) => ({ ...inputShapes(network, batch), ...stateShapes })
      predictors ??= await compiler.anyBatch(shapesFor, inference(network), parts)
      return logitsInChunks(predictors, network, inputs, count, state)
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
      isSettled = true
    },

    exportModel: () =>
      exportNetwork(
        network,
        Object.fromEntries(learned.map(({ slot, view }) => [slot.name, view])),
      ),

    dispose() {
      stepper.dispose()
      predictors?.forEach((predictor) => predictor.dispose())
    },
  }
}

function defaultParts({ engine, batchSize }: TrainerOptions): number {
  const halves = batchSize % 2 === 0 && batchSize >= 2 * FEWEST_SAMPLES_A_PART
  return engine === 'onnx' && halves ? 2 : 1
}

/** The caller may fill the same arrays with its next batch. */
function copyOf({ inputs, targets }: Batch): Batch {
  return { inputs: mapValues(inputs, (values) => values.slice()), targets: targets.slice() }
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
