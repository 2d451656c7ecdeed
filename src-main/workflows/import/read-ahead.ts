import { availableParallelism } from 'node:os'
import { sizeOf } from '../../formats/file.ts'
import type { FileContent } from '../../formats/reading.ts'
import { startReader, type Lone } from './reader-thread.ts'

/** A thread takes a tenth of a second to start and warm up, in which this much can be read here. */
const HEAD_START_BYTES = 24e6
/** One message's worth. A larger file is read in its turn, in bounded memory and with progress. */
const LOT_BYTES = 4e6
/** Enough to read on while a batch is being stored. */
const LOTS_AHEAD = 12
/** Storing takes as long as reading, and one thread does all of it. */
const MOST_THREADS = 2

/**
 * Has other cores read `files` ahead of their turns. `take` is called once for each place, in
 * order. It gives null for all but waveforms, for large files and any that failed: the caller reads those
 * itself, so every refusal is its own.
 */
export function readAhead(files: (Lone | null)[]) {
  const lots = lotsOf(files)
  const count = Math.min(availableParallelism() - 1, MOST_THREADS, lots.length - 1)
  const threads = Array.from({ length: count }, startReader)
  const coming = new Map<number, Promise<FileContent | null>>()
  let [sent, reached] = [0, 0]

  function send(places: number[], { call }: ReturnType<typeof startReader>) {
    const lot = call(
      'read',
      places.map((place) => files[place]!),
    ).catch(() => [])
    places.forEach((place, at) =>
      coming.set(
        place,
        lot.then((contents) => contents[at] ?? null),
      ),
    )
  }

  return {
    take(place: number) {
      if (lots[reached]?.[0] === place) reached++
      const until = threads.length > 0 ? Math.min(lots.length, reached + LOTS_AHEAD) : 0
      for (; sent < until; sent++) send(lots[sent], threads[sent % threads.length])
      const content = coming.get(place) ?? null
      coming.delete(place)
      return content
    },
    close: () => threads.forEach((thread) => thread.close()),
  }
}

/** The places of the small files that come after the head start, a lot at a time. */
function lotsOf(files: (Lone | null)[]): number[][] {
  let total = 0
  const small = files.flatMap((file, place) => {
    const bytes = file ? sizeOf(file.path) : Infinity
    if (bytes > LOT_BYTES) return []
    total += bytes
    return total > HEAD_START_BYTES ? { place, lot: Math.floor(total / LOT_BYTES) } : []
  })
  const lots = Map.groupBy(small, ({ lot }) => lot).values()
  return [...lots].map((lot) => lot.map(({ place }) => place))
}
