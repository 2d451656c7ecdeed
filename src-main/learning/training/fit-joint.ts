import { createRandom } from '../../signal/random.ts'
import { createTrainer, type Trainer } from '../engine/trainer.ts'
import { jointShape } from '../features/joint-inputs.ts'
import { meanBands } from '../features/spectrum-shape.ts'
import { isCamera, type Encoding } from '../model-card.ts'
import { jointNetwork } from '../networks/joint.ts'
import { encode, logitsOf, splitRows } from '../predict.ts'
import { indexOfLargest, mean } from '../../signal/statistics.ts'
import { batchesOf, breakSensors } from './batches.ts'
import { crossEntropy } from './calibration.ts'
import { fitAllRamps, fitScalers, labelledRows, type Example, type Task } from './dataset.ts'
import type { Fitted } from './fitted.ts'
import { fitFrameDiscriminant } from './frame-discriminant.ts'
import type { CurvePoint, TrainingOptions } from './outcome.ts'
import { BATCH, type Recipe, type Schedule } from './recipe.ts'

/**
 * It stops early once the validation loss is this low: there is nothing left to learn. Softened
 * levels keep the loss up where many measurements lie near a cut, so with no mistake more will do.
 */
const GOOD_ENOUGH = { loss: 0.005, withNoMistake: 0.01 }

/** It also stops after this many looks with a validation loss this many times its lowest. */
const PATIENCE = 4
const OVERFITTED_RATIO = 2

export interface Watcher {
  onStep(share: number): void
  onLook?(point: Omit<CurvePoint, 'fold'>): void
}

export interface JointFit {
  /** Trains on from the current weights. */
  learn(
    parts: { examples: Example[]; validation: Example[] },
    schedule: Schedule,
    watcher: Watcher,
  ): Promise<Fitted>
  dispose(): void
}

/** A joint network, new or with these `weights`, whose inputs are scaled to `trainingPart`. */
export async function createJointFit(
  task: Task,
  trainingPart: Example[],
  recipe: Recipe,
  { optimizer, engine, seed }: TrainingOptions,
  weights?: Float32Array,
): Promise<JointFit> {
  const { sensors } = task
  const { departures, tokens, sizes, weightDecay } = recipe
  const scalers = fitScalers(task, trainingPart)
  const rows = trainingPart.flatMap((example) => example.rows)
  const hasShape = departures && task.target === 'condition'
  const layout = {
    scalers,
    tokens,
    ramps: departures ? fitAllRamps(task, trainingPart) : null,
    usualBands: hasShape
      ? sensors.map((sensor, at) => (isCamera(sensor) ? [] : meanBands(rows, at)))
      : undefined,
  }
  const classes = task.classes.length
  /** A discriminant's outputs keep their meaning, so each lesson fits it again to what it learns. */
  const encodingFor = (examples: Example[]) => ({
    method: 'joint' as const,
    ...layout,
    discriminants: hasShape
      ? sensors.map((sensor, at) =>
          isCamera(sensor) ? fitFrameDiscriminant(examples, at, classes) : null,
        )
      : undefined,
  })
  const shape = jointShape({ ...encodingFor(trainingPart), kinds: sensors.map(({ kind }) => kind) })
  const network = jointNetwork({ ...shape, classes, sizes })
  const trainer = await createTrainer({
    network,
    batchSize: BATCH,
    weightDecay,
    optimizer,
    engine,
    seed,
  })
  if (weights) trainer.restore(weights)
  const random = createRandom(seed + 1)

  /** Every other row loses sensors, as in training. */
  function validator(examples: Example[], encoding: Encoding) {
    const labelled = labelledRows(examples)
    const labels = labelled.map(({ label }) => label)
    const rows = labelled.map(({ row }, at) =>
      departures && at % 2 ? breakSensors(row, sensors, random) : row,
    )
    return async () => {
      const logits = await logitsOf(trainer.predict, { encoding, sensors }, rows)
      return { loss: crossEntropy(logits, labels), accuracy: shareRight(logits, labels) }
    }
  }

  return {
    async learn({ examples, validation }, { steps, learningRate, looks }, watcher) {
      const labelled = labelledRows(examples)
      const encoding = encodingFor(examples)
      const batches = batchesOf(task, labelled, { departures, random })
      const validate = validation.length > 0 ? validator(validation, encoding) : null
      const shouldStop = createStopper(trainer)
      const recent: { loss: number; accuracy: number }[] = []

      for (let done = 1; done <= steps; done++) {
        const { rows, labels, targets } = batches.next().value
        const rate = learningRate * (departures ? rateShare(done / steps) : 1)
        const { loss, logits } = await trainer.step(
          { inputs: encode(encoding, sensors, rows), targets },
          rate,
        )
        recent.push({ loss, accuracy: shareRight(splitRows(logits, BATCH), labels) })
        watcher.onStep(done / steps)
        if (done % Math.ceil(steps / looks) !== 0 && done < steps) continue

        const checked = await validate?.()
        watcher.onLook?.({
          epoch: (done * BATCH) / labelled.length,
          loss: mean(recent.map(({ loss }) => loss)),
          accuracy: mean(recent.splice(0).map(({ accuracy }) => accuracy)),
          validationLoss: checked?.loss ?? null,
          validationAccuracy: checked?.accuracy ?? null,
        })
        if (departures && checked && shouldStop(checked)) break
      }
      await trainer.settle()
      return { encoding, onnx: trainer.exportModel(), weights: trainer.snapshot() }
    },
    dispose: trainer.dispose,
  }
}

/**
 * Says whether to stop, and goes back to the best weights if so. A validation loss that is merely
 * flat is no reason: its lowest point is then luck, and the falling learning rate still gains.
 */
function createStopper(trainer: Trainer) {
  let best = { loss: Infinity, weights: trainer.snapshot() }
  let overfittedLooks = 0
  return ({ loss, accuracy }: { loss: number; accuracy: number }): boolean => {
    if (loss < best.loss) best = { loss, weights: trainer.snapshot() }
    overfittedLooks = loss > OVERFITTED_RATIO * best.loss ? overfittedLooks + 1 : 0
    if (overfittedLooks >= PATIENCE) trainer.restore(best.weights)
    const isSolved = loss < (accuracy === 1 ? GOOD_ENOUGH.withNoMistake : GOOD_ENOUGH.loss)
    return isSolved || overfittedLooks >= PATIENCE
  }
}

/** A short warm-up, then half a cosine down to almost nothing. */
function rateShare(progress: number): number {
  return Math.min(progress / 0.05, (1 + Math.cos(Math.PI * progress)) / 2 + 0.01)
}

export function shareRight(logits: number[][], labels: number[]): number {
  return mean(logits.map((row, at) => Number(indexOfLargest(row) === labels[at])))
}
