import type { Log } from '../../formats/log/read-log.ts'
import { sum } from '../../signal/statistics.ts'
import type { Capture } from '../../vocabulary.ts'

/** Each commit waits for the disk, so many measurements share one; but others wait for the lock. */
const BATCH_SAMPLES = 2_000_000
const BATCH_MEASUREMENTS = 500
/** A few seconds' work. */
const BATCH_VALUES = 1_000_000

/** Gathers items until they are what one transaction should store. */
function batchOf<Item>(sizeOf: (item: Item) => number, mostSize: number) {
  const items: Item[] = []
  let size = 0
  return {
    add(item: Item): void {
      items.push(item)
      size += sizeOf(item)
    },
    isFull: () => size >= mostSize || items.length >= BATCH_MEASUREMENTS,
    take(): Item[] {
      size = 0
      return items.splice(0)
    },
  }
}

const samplesIn = ({ waveforms, spectra = [], frames }: Capture) =>
  sum(waveforms.map(({ samples }) => samples.length)) +
  sum(spectra.map(({ amplitudes }) => amplitudes.length)) +
  sum(frames.map(({ width, height }) => width * height))

const valuesIn = ({ logs }: { logs: Log[] }) =>
  sum(logs.map(({ times, columns }) => times.length * columns.length))

export const createBatch = <Item extends Capture>() => batchOf<Item>(samplesIn, BATCH_SAMPLES)

export const createLogBatch = <Item extends { logs: Log[] }>() =>
  batchOf<Item>(valuesIn, BATCH_VALUES)

export function* inBatches<Item extends Capture>(items: Iterable<Item>): Generator<Item[]> {
  const batch = createBatch<Item>()
  for (const item of items) {
    batch.add(item)
    if (batch.isFull()) yield batch.take()
  }
  const rest = batch.take()
  if (rest.length > 0) yield rest
}

/** Holds 32 neighbouring ids in a number, since a plant's logs give millions. */
export function createIdSet() {
  const words = new Map<number, number>()
  const set = {
    size: 0,
    add: (id: number) => put(id, true),
    delete: (id: number) => put(id, false),
  }
  function put(id: number, isIn: boolean): void {
    const [key, bit] = [Math.floor(id / 32), 1 << (id % 32)]
    const word = words.get(key) ?? 0
    if (Boolean(word & bit) === isIn) return
    words.set(key, word ^ bit)
    set.size += isIn ? 1 : -1
  }
  return set
}
