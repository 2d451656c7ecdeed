import type { Log } from '../../formats/log/read-log.ts'
import type { Capture } from '../../vocabulary.ts'

/** Each commit waits for the disk, so many measurements share one; but others wait for the lock. */
const BATCH_SAMPLES = 2_000_000
const BATCH_MEASUREMENTS = 500
/** A few seconds' work. */
const BATCH_VALUES = 1_000_000

/** Gathers measurements until they are what one transaction should store. */
export function createBatch<Item extends Capture>() {
  const items: Item[] = []
  let samples = 0
  return {
    add(item: Item): void {
      items.push(item)
      for (const waveform of item.waveforms) samples += waveform.samples.length
      for (const { amplitudes } of item.spectra ?? []) samples += amplitudes.length
      for (const { width, height } of item.frames) samples += width * height
    },
    isFull: () => samples >= BATCH_SAMPLES || items.length >= BATCH_MEASUREMENTS,
    take(): Item[] {
      samples = 0
      return items.splice(0)
    },
  }
}

/** As `createBatch`, for files of overall values. */
export function createLogBatch<Item extends { logs: Log[] }>() {
  const items: Item[] = []
  let values = 0
  return {
    add(item: Item): void {
      items.push(item)
      for (const { times, columns } of item.logs) values += times.length * columns.length
    },
    isFull: () => values >= BATCH_VALUES || items.length >= BATCH_MEASUREMENTS,
    take(): Item[] {
      values = 0
      return items.splice(0)
    },
  }
}

export function* inBatches<Item extends Capture>(items: Iterable<Item>): Generator<Item[]> {
  const batch = createBatch<Item>()
  for (const item of items) {
    batch.add(item)
    if (batch.isFull()) yield batch.take()
  }
  const rest = batch.take()
  if (rest.length > 0) yield rest
}
