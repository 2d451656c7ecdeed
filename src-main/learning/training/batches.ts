import type { Random } from '../../signal/random.ts'
import { isEmpty, withoutSensors, type Row } from '../features/rows.ts'
import type { ModelSensor } from '../model-card.ts'
import { clamp, range } from '../../signal/statistics.ts'
import { classWeights, type LabelledRow, type Task } from './dataset.ts'
import { drifted } from './drift.ts'
import { BATCH } from './recipe.ts'
import { softLevels } from './soft-levels.ts'

/** The share of training rows that lose sensors, so that the model learns to do without. */
const BROKEN_SHARE = 0.5

/** A few corrections are repeated until they make this share of the rows, but no more often than this. */
const CORRECTIONS = { share: 0.1, mostRepeats: 80 }

export interface Batch {
  rows: Row[]
  labels: number[]
  /** [rows, classes] */
  targets: Float32Array
}

/**
 * Endless full batches, shuffled anew for each pass over the rows. With `departures` from the
 * paper, rare classes and corrections weigh more, and some rows lose sensors.
 */
export function* batchesOf(
  task: Task,
  labelled: LabelledRow[],
  { departures, random }: { departures: boolean; random: Random },
): Generator<Batch, never> {
  const classes = task.classes.length
  const weights = classWeights(labelled, classes)
  const soften = departures && task.target === 'level' ? softLevels(task, labelled) : null
  const pass = departures ? withCorrectionsRepeated(labelled) : labelled
  const emptyBatch = (): Batch => ({
    rows: [],
    labels: [],
    targets: new Float32Array(BATCH * classes),
  })
  let batch = emptyBatch()
  for (;;) {
    for (const item of random.shuffle([...pass])) {
      const broken = departures && task.sensors.length > 1 && random.uniform() < BROKEN_SHARE
      const shares =
        broken && soften ? soften(item) : weights.map((_, at) => Number(at === item.label))
      const weight = departures ? weights[item.label] : 1
      batch.targets.set(
        shares.map((share) => weight * share),
        batch.rows.length * classes,
      )
      const row =
        departures && task.target === 'condition'
          ? drifted(item.row, task.sensors, random)
          : item.row
      batch.rows.push(broken ? breakSensors(row, task.sensors, random) : row)
      if (batch.labels.push(item.label) < BATCH) continue
      yield batch
      batch = emptyBatch()
    }
  }
}

function withCorrectionsRepeated(labelled: LabelledRow[]): LabelledRow[] {
  const corrections = labelled.filter(({ corrected }) => corrected)
  const fitting = Math.floor((CORRECTIONS.share * labelled.length) / corrections.length)
  const repeats = clamp(fitting, 1, CORRECTIONS.mostRepeats)
  return [labelled, ...range(repeats - 1).map(() => corrections)].flat()
}

/** The row as it would be with some sensors broken: a whole modality, or any half of them. */
export function breakSensors(row: Row, sensors: ModelSensor[], random: Random): Row {
  const { kind } = sensors[random.below(sensors.length)]
  const mixed = sensors.some((sensor) => sensor.kind !== kind)
  const wholeModality = mixed && random.uniform() < 0.5
  const [kept, lost] = random.shuffle(sensors.map((_, sensor) => sensor))
  const broken = withoutSensors(row, (sensor) =>
    wholeModality
      ? sensors[sensor].kind === kind
      : sensor === lost || (sensor !== kept && random.uniform() < 0.5),
  )
  return isEmpty(broken) ? row : broken
}
