import { createRandom } from '../../signal/random.ts'
import { exportNetwork } from '../engine/export.ts'
import { findSlots } from '../engine/scope.ts'
import type { Arrays } from '../engine/session.ts'
import { createStore } from '../engine/store.ts'
import { createTrainer, type Trainer } from '../engine/trainer.ts'
import type { Network } from '../engine/network.ts'
import { cnnInputs, type CnnView } from '../features/published-inputs.ts'
import { rowsOf, stack, type Table } from '../mvda/pca.ts'
import { cnnClassifier, cnnExtractor } from '../networks/cnn.ts'
import { splitRows } from '../predict.ts'
import { mean } from '../../signal/statistics.ts'
import { withModel } from '../with-model.ts'
import { batchesOf } from './batches.ts'
import { crossEntropy } from './calibration.ts'
import type { LabelledRow, Task } from './dataset.ts'
import { shareRight, type Watcher } from './fit-joint.ts'
import type { TrainingOptions } from './outcome.ts'
import { BATCH, LEARNING_RATES } from './recipe.ts'

/** The paper states none. */
const EPOCHS = 10

const LOOKS = 10

export interface TrainedCnn {
  view: CnnView
  weights: Arrays
}

/** Trains one view's CNN to name the classes by itself, on the rows that have its sensor. */
export async function fitCnn(
  task: Task,
  view: CnnView,
  parts: { labelled: LabelledRow[]; validation: LabelledRow[] },
  options: TrainingOptions,
  watcher: Watcher,
): Promise<TrainedCnn> {
  const { optimizer, engine, seed, epochs = EPOCHS } = options
  const [labelled, validation] = [parts.labelled, parts.validation].map((part) =>
    part.filter(({ row }) => row[view.sensor]),
  )
  const inputs = rowsOf(inputsOf(view, labelled))
  const inputOf = new Map(labelled.map(({ row }, at) => [row, inputs[at]]))
  const held = inputsOf(view, validation)
  const heldLabels = validation.map(({ label }) => label)

  const network = cnnClassifier(view.kind, task.classes.length)
  const trainer = await createTrainer({ network, batchSize: BATCH, optimizer, engine, seed })
  const batches = batchesOf(task, labelled, { departures: false, random: createRandom(seed) })
  const steps = Math.ceil((epochs * labelled.length) / BATCH)
  const rate = options.learningRate ?? LEARNING_RATES.published[optimizer]
  const recent: { loss: number; accuracy: number }[] = []
  try {
    for (let done = 1; done <= steps; done++) {
      const { rows, labels, targets } = batches.next().value
      const input = stack(rows.map((row) => inputOf.get(row)!)).values
      const { loss, logits } = await trainer.step({ inputs: { input }, targets }, rate)
      recent.push({ loss, accuracy: shareRight(splitRows(logits, BATCH), labels) })
      watcher.onStep(done / steps)
      if (done % Math.ceil(steps / LOOKS) !== 0 && done < steps) continue

      const checked =
        held.rows > 0
          ? splitRows(await trainer.predict({ input: held.values }, held.rows), held.rows)
          : null
      watcher.onLook?.({
        epoch: (done * BATCH) / labelled.length,
        loss: mean(recent.map(({ loss }) => loss)),
        accuracy: mean(recent.splice(0).map(({ accuracy }) => accuracy)),
        validationLoss: checked && crossEntropy(checked, heldLabels),
        validationAccuracy: checked && shareRight(checked, heldLabels),
      })
    }
    await trainer.settle()
    return { view, weights: weightsOf(trainer, network) }
  } finally {
    trainer.dispose()
  }
}

/** The CNN's flattened map for each row. */
export async function cnnFeatures(
  { view, weights }: TrainedCnn,
  labelled: LabelledRow[],
): Promise<Table> {
  const { values: input, rows } = inputsOf(view, labelled)
  const onnx = exportNetwork(cnnExtractor(view.kind), weights)
  return { values: await withModel(onnx, (run) => run({ input }, rows)), rows }
}

const inputsOf = (view: CnnView, labelled: LabelledRow[]): Table => ({
  values: cnnInputs(
    view,
    labelled.map(({ row }) => row),
  ),
  rows: labelled.length,
})

/** A snapshot holds the weights and then the statistics, each as its store lays them out. */
function weightsOf(trainer: Trainer, network: Network): Arrays {
  const slots = findSlots(network, BATCH)
  const [weights, statistics] = [createStore(slots, 'weight'), createStore(slots, 'statistic')]
  const snapshot = trainer.snapshot()
  weights.values.set(snapshot.subarray(0, weights.values.length))
  statistics.values.set(snapshot.subarray(weights.values.length))
  const entries = [...weights.entries, ...statistics.entries]
  return Object.fromEntries(entries.map(({ slot, view }) => [slot.name, view]))
}
