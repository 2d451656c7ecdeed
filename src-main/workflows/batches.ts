import type { Capture } from '../vocabulary.ts'

/** Each commit waits for the disk, so many measurements share one; but others wait for the lock. */
const BATCH_SAMPLES = 2_000_000
const BATCH_MEASUREMENTS = 500

/** Groups measurements into what one transaction should store. */
export function* inBatches<Item extends Capture>(items: Iterable<Item>): Generator<Item[]> {
  let batch: Item[] = []
  let samples = 0
  for (const item of items) {
    batch.push(item)
    for (const waveform of item.waveforms) samples += waveform.samples.length
    if (samples < BATCH_SAMPLES && batch.length < BATCH_MEASUREMENTS) continue
    yield batch
    batch = []
    samples = 0
  }
  if (batch.length > 0) yield batch
}
