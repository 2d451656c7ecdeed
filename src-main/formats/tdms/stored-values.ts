import type { Bytes } from '../bytes.ts'
import { damaged } from '../file.ts'
import { copyValues, type Cursor } from '../sample-types.ts'
import { RAW } from './scaling.ts'
import type { Segment } from './segments.ts'

/** The number of real numbers that each channel has, by its path. */
export function countSamples(segments: Segment[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const [{ placements }, alike] of Map.groupBy(segments, ({ layout }) => layout)) {
    const chunks = alike.reduce((sum, segment) => sum + segment.chunks, 0)
    for (const [path, { count }] of placements) {
      counts.set(path, (counts.get(path) ?? 0) + chunks * count)
    }
  }
  return counts
}

/** A channel's values across all segments. For DAQmx, `scale` chooses among its raw inputs. */
export function openStored(bytes: Bytes, segments: Segment[], path: string, scale = RAW): Cursor {
  let [segment, done] = [0, 0]
  return (target) => {
    for (let filled = 0; filled < target.length;) {
      const { at, chunks, layout } = segments[segment]
      const placement = layout.placements.get(path)
      if (!placement || done === chunks * placement.count) {
        segment++
        done = 0
        continue
      }
      const run = scale === RAW ? placement : placement.scalers?.get(scale)
      if (!run) throw damaged(`a channel is scaled from an input ${scale} that it does not have`)
      // With one value a chunk, the whole segment is one run.
      const [count, stride] =
        placement.count === 1 ? [chunks, layout.chunkBytes] : [placement.count, run.stride]
      const start = at + Math.floor(done / count) * layout.chunkBytes + run.at
      const part = target.subarray(filled, filled + count - (done % count))
      copyValues(
        bytes,
        { at: start, stride, type: run.type, littleEndian: run.littleEndian },
        part,
        done % count,
      )
      filled += part.length
      done += part.length
    }
  }
}
