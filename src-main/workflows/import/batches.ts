import type { Capture } from '../../vocabulary.ts'

/** Each commit waits for the disk, so many measurements share one; but others wait for the lock. */
const BATCH_SAMPLES = 2_000_000
const BATCH_MEASUREMENTS = 500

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

export function* inBatches<Item extends Capture>(items: Iterable<Item>): Generator<Item[]> {
  const batch = createBatch<Item>()
  for (const item of items) {
    batch.add(item)
    if (batch.isFull()) yield batch.take()
  }
  const rest = batch.take()
  if (rest.length > 0) yield rest
}
