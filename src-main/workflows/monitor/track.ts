import { follows, type Block } from '../../acquisition/source.ts'
import type { Waveform } from '../../vocabulary.ts'

const endOf = (block: Block) => block.firstIndex + block.waveforms[0].samples.length

export type Track = ReturnType<typeof startTrack>

/** The latest seconds of one device's samples, with no break among them. */
export function startTrack(first: Block, keptSeconds: number) {
  const blocks = [first]
  const { rateHz } = first.waveforms[0]
  const latest = () => blocks.at(-1)!

  function blocksOf(from: number, count: number) {
    return blocks.filter((block) => endOf(block) > from && block.firstIndex < from + count)
  }

  return {
    rateHz,
    latest,
    blocksOf,
    /** Samples before this index are in a measurement already. */
    usedUntil: first.firstIndex,
    start: () => blocks[0].firstIndex,
    end: () => endOf(latest()),
    timeAt: (index: number) => latest().time + (1000 * (index - latest().firstIndex)) / rateHz,
    indexAt: (time: number) =>
      latest().firstIndex + Math.round(((time - latest().time) * rateHz) / 1000),

    /** False where the block does not follow on, and so needs a track of its own. */
    extend(block: Block): boolean {
      if (!follows(latest(), block) || block.waveforms[0].rateHz !== rateHz) return false
      blocks.push(block)
      while (endOf(block) - endOf(blocks[0]) >= keptSeconds * rateHz) blocks.shift()
      return true
    },

    /** The track must hold all of these samples. */
    read(from: number, count: number): Waveform[] {
      const holding = blocksOf(from, count)
      return latest().waveforms.map((waveform, channel) => {
        const samples = new Float32Array(count)
        for (const { firstIndex, waveforms } of holding) {
          const skipped = Math.max(0, from - firstIndex)
          const part = waveforms[channel].samples.subarray(skipped, from + count - firstIndex)
          samples.set(part, firstIndex + skipped - from)
        }
        return { ...waveform, samples }
      })
    },
  }
}
