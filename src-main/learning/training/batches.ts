import type { Random } from '../../signal/random.ts'
import { isEmpty, withoutSensors, type Row } from '../features/rows.ts'
import type { ModelSensor } from '../model-card.ts'
import type { LabelledRow } from './dataset.ts'
import { BATCH } from './recipe.ts'

/** Endless full batches, shuffled anew for each pass over the rows. */
export function* batchesOf(
  labelled: LabelledRow[],
  random: Random,
): Generator<LabelledRow[], never> {
  let batch: LabelledRow[] = []
  for (;;) {
    for (const item of random.shuffle([...labelled])) {
      batch.push(item)
      if (batch.length < BATCH) continue
      yield batch
      batch = []
    }
  }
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
