import { createRandom } from '../../signal/random.ts'
import { createTrainer } from '../engine/trainer.ts'
import { jointShape } from '../features/joint-inputs.ts'
import type { Encoding } from '../model-card.ts'
import { jointNetwork } from '../networks/joint.ts'
import { encode, logitsOf, splitRows } from '../predict.ts'
import { indexOfLargest, mean } from '../statistics.ts'
import { batchesOf, breakSensors } from './batches.ts'
import { crossEntropy } from './calibration.ts'
import {
  classWeights,
  fitScalers,
  labelledRows,
  type Example,
  type LabelledRow,
  type Task,
} from './dataset.ts'
import type { Fitted } from './fitted.ts'
import type { CurvePoint, TrainingOptions } from './outcome.ts'
import { BATCH, type Recipe } from './recipe.ts'

/** The share of training rows that lose sensors, so that the model learns to do without. */
const BROKEN_SHARE = 0.5

/** How often a run looks at the validation part. */
const LOOKS = 25

/** It stops after this many looks without a better validation loss, or at this loss. */
const PATIENCE = 10
const GOOD_ENOUGH = 0.003

export interface Watcher {
  onStep(done: number, planned: number): void
  onLook(point: Omit<CurvePoint, 'fold'>): void
}

export interface JointLearner {
  /** Trains from the current weights, and ends with those that did best on `validation`. */
  learn(
    parts: { examples: Example[]; validation: Example[] },
    schedule: Pick<Recipe, 'steps' | 'learningRate'>,
    watcher: Watcher,
  ): Promise<void>
  fitted(): Fitted
  dispose(): void
}

/** A new joint network, whose inputs are scaled to `examples`. */
export async function createJointLearner(
  task: Task,
  examples: Example[],
  recipe: Recipe,
  { optimizer, engine, seed }: TrainingOptions,
): Promise<JointLearner> {
  const { sensors } = task
  const classes = task.classes.length
  const layout = {
    scalers: fitScalers(task, examples),
    tokens: recipe.tokens,
    side: recipe.departures,
  }
  const encoding: Encoding = { method: 'joint', ...layout }
  const shape = jointShape({ ...layout, kinds: sensors.map(({ kind }) => kind) })
  const trainer = await createTrainer({
    network: jointNetwork({ ...shape, classes, sizes: recipe.sizes }),
    batchSize: BATCH,
    weightDecay: recipe.weightDecay,
    optimizer,
    engine,
    seed,
  })
  const random = createRandom(seed + 1)
  const sometimesBroken = ({ row, label }: LabelledRow): LabelledRow => ({
    row:
      recipe.departures && random.uniform() < BROKEN_SHARE
        ? breakSensors(row, sensors, random)
        : row,
    label,
  })

  async function step(batch: LabelledRow[], weights: number[], learningRate: number) {
    const targets = new Float32Array(BATCH * classes)
    batch.forEach(
      ({ label }, at) => (targets[at * classes + label] = recipe.departures ? weights[label] : 1),
    )
    const inputs = encode(
      encoding,
      sensors,
      batch.map(({ row }) => row),
    )
    const { loss, logits } = await trainer.step({ inputs, targets }, learningRate)
    return { loss, accuracy: shareRight(splitRows(logits, BATCH), batch) }
  }

  async function validate(labelled: LabelledRow[]) {
    const rows = labelled.map(({ row }) => row)
    const logits = await logitsOf(trainer.predict, { encoding, sensors }, rows)
    const labels = labelled.map(({ label }) => label)
    return { loss: crossEntropy(logits, labels), accuracy: shareRight(logits, labelled) }
  }

  return {
    async learn(parts, { steps, learningRate }, watcher) {
      const labelled = labelledRows(parts.examples)
      const validation = labelledRows(parts.validation).map(sometimesBroken)
      const weights = classWeights(labelled, classes)
      const batches = batchesOf(labelled, random)
      const best = { loss: Infinity, step: 0, weights: trainer.snapshot() }
      const every = Math.ceil(steps / LOOKS)
      let recent: { loss: number; accuracy: number }[] = []

      for (let done = 1; done <= steps; done++) {
        const rate = learningRate * (recipe.departures ? rateShare(done / steps) : 1)
        recent.push(await step(batches.next().value.map(sometimesBroken), weights, rate))
        watcher.onStep(done, steps)
        if (done % every !== 0 && done < steps) continue

        const checked = validation.length > 0 ? await validate(validation) : null
        watcher.onLook({
          epoch: (done * BATCH) / labelled.length,
          loss: mean(recent.map(({ loss }) => loss)),
          accuracy: mean(recent.map(({ accuracy }) => accuracy)),
          validationLoss: checked?.loss ?? null,
          validationAccuracy: checked?.accuracy ?? null,
        })
        recent = []
        if (!checked || !recipe.departures) continue
        if (checked.loss < best.loss) {
          Object.assign(best, { loss: checked.loss, step: done, weights: trainer.snapshot() })
        }
        if (best.loss < GOOD_ENOUGH || done - best.step >= PATIENCE * every) break
      }
      if (best.step > 0) trainer.restore(best.weights)
      else await trainer.settle()
    },
    fitted: () => ({ encoding, onnx: trainer.exportModel() }),
    dispose: trainer.dispose,
  }
}

/** A short warm-up, then half a cosine down to nothing. */
function rateShare(progress: number): number {
  return Math.min(progress / 0.05, (1 + Math.cos(Math.PI * progress)) / 2 + 0.01)
}

function shareRight(logits: number[][], labelled: LabelledRow[]): number {
  return mean(logits.map((row, at) => Number(indexOfLargest(row) === labelled[at].label)))
}
