import { createRandom } from '../../signal/random.ts'
import { UserError } from '../../user-error.ts'
import type { Engine, Optimizer } from '../../vocabulary.ts'
import { blend, joined } from './arrays.ts'
import { compilerFor } from './compiler.ts'
import { createMuon } from './muon.ts'
import type { Objective } from './network.ts'
import { createOptimizer } from './optimizers.ts'
import { mapValues } from './records.ts'
import { findSlots } from './scope.ts'
import type { Arrays } from './session.ts'
import { createStepper } from './stepper.ts'
import { createStore, draw, feedsOf, weightFor, type Store } from './store.ts'

export interface LearnerOptions {
  objective: Objective
  batchSize: number
  optimizer: Optimizer | 'muon'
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
  /** Weights and statistics to start from, by name. */
  start?: Arrays
}

export interface Learner {
  /** Learns from one full batch. The loss and answers are those before the update. */
  step(batch: Arrays, learningRate: number): Promise<{ loss: number; answers: Float32Array }>
  /**
   * Measures batch normalisation's statistics again, on the last few batches with the weights as
   * they are now. The running averages trail the weights, and can cost much of the accuracy.
   */
  settle(): Promise<void>
  /** A copy of the weights and running statistics. */
  snapshot(): Float32Array
  restore(snapshot: Float32Array): void
  /** Views of the weights and running statistics. */
  learned: Store['entries']
  parts: number
  dispose(): void
}

/** The newest batch's share in a running statistic. */
const STATISTIC_RATE = 0.1

/** Each costs a step. Together they are far steadier than the one part that training sees. */
const SETTLING_BATCHES = 4

/** Batch normalisation grows noisy on fewer. */
const FEWEST_SAMPLES_A_PART = 16

export async function createLearner(options: LearnerOptions): Promise<Learner> {
  const {
    objective,
    batchSize,
    optimizer,
    weightDecay = 0,
    parts = defaultParts(options),
  } = options
  if (batchSize % parts !== 0) throw new Error('The parts must divide the batch.')
  const compiler = compilerFor(options.engine)
  const slots = findSlots(objective, batchSize / parts)
  const weights = createStore(slots, 'weight')
  const statistics = createStore(slots, 'statistic')
  const random = createRandom(options.seed)
  draw(weights, random)
  draw(statistics, random)

  const learned = [...weights.entries, ...statistics.entries]
  if (options.start) for (const { slot, view } of learned) view.set(weightFor(slot, options.start))
  const state = feedsOf(learned)
  const stepper = await createStepper({ compiler, objective, slots, batchSize, parts, state })
  const { update, dispose } =
    optimizer === 'muon'
      ? await createMuon(compiler, weights)
      : { update: createOptimizer(optimizer, weights.values), dispose() {} }
  let steps = 0
  let recent: Arrays[] = []
  let isSettled = true

  async function settle(): Promise<void> {
    if (isSettled || statistics.values.length === 0) return
    for (const [index, batch] of recent.entries()) {
      blend(statistics.values, (await stepper.run(batch)).observed, 1 / (index + 1))
    }
    isSettled = true
  }

  return {
    async step(batch, learningRate) {
      stepper.drawMasks(random)
      const { loss, answers, gradients, observed } = await stepper.run(batch)
      if (!Number.isFinite(loss)) throw diverged()
      if (weightDecay > 0) shrink(weights, 1 - weightDecay * learningRate)
      await update(gradients, learningRate)
      // A plain mean at first, so that a short run is not left with the starting values.
      blend(statistics.values, observed, Math.max(STATISTIC_RATE, 1 / ++steps))
      // The caller may fill the same arrays with its next batch.
      if (observed.length > 0)
        recent = [...recent, mapValues(batch, (values) => values.slice())].slice(-SETTLING_BATCHES)
      isSettled = false
      return { loss, answers }
    },

    settle,

    snapshot: () => joined([weights.values, statistics.values]),

    restore(snapshot) {
      if (snapshot.length !== weights.values.length + statistics.values.length) {
        throw new Error('The snapshot is of another network.')
      }
      weights.values.set(snapshot.subarray(0, weights.values.length))
      statistics.values.set(snapshot.subarray(weights.values.length))
      isSettled = true
    },

    learned,
    parts,

    dispose() {
      stepper.dispose()
      dispose()
    },
  }
}

function defaultParts({ engine, batchSize }: LearnerOptions): number {
  const halves = batchSize % 2 === 0 && batchSize >= 2 * FEWEST_SAMPLES_A_PART
  return engine === 'onnx' && halves ? 2 : 1
}

function shrink(weights: Store, factor: number): void {
  for (const { slot, view } of weights.entries) {
    if (slot.role !== 'weight' || 'constant' in slot.start) continue
    for (let at = 0; at < view.length; at++) view[at] *= factor
  }
}

function diverged(): UserError {
  return new UserError(
    'Training became unstable: its loss is no longer a number.',
    'Lower the learning rate, or exclude measurements with extreme values, and train again.',
  )
}
