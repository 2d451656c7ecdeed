import { UserError } from '../user-error.ts'
import type { Waveform } from '../vocabulary.ts'
import type { SampleQueue } from './spool.ts'

/** What one measurement holds at most, in each channel and in all. docs/file-formats.md says so. */
const LONGEST = { each: 4_000_000, all: 12_000_000 }
/** What a piece holds at most where the user names no length: quick to plot, long enough to grade. */
const USUAL = { each: 500_000, all: 4_000_000 }
const USUAL_SECONDS = [86_400, 3600, 600, 60, 30, 10, 5, 2, 1, 0.5, 0.1, 0.01, 0.001]
const FEWEST_SAMPLES = 256

/** A waveform whose samples wait in a spool. */
export interface QueuedWaveform extends Omit<Waveform, 'samples'> {
  length: number
  queue: SampleQueue
}

export interface Piece {
  fromSeconds: number
  toSeconds: number
  waveforms: Waveform[]
}

const fits = (lengths: number[], { each, all }: typeof LONGEST) =>
  Math.max(...lengths) <= each && lengths.reduce((sum, length) => sum + length, 0) <= all

export const isTooLong = (lengths: number[]) => !fits(lengths, LONGEST)

const usualSeconds = (ratesHz: number[]) =>
  USUAL_SECONDS.find((seconds) =>
    fits(
      ratesHz.map((rateHz) => rateHz * seconds),
      USUAL,
    ),
  ) ?? USUAL_SECONDS.at(-1)!

/**
 * Cuts waveforms that start together into pieces `wantedSeconds` long, or without that only if they
 * are too long for one measurement. No sample is lost: less than half a piece joins the last one.
 */
export function cutIntoPieces(waveforms: QueuedWaveform[], wantedSeconds?: number) {
  const seconds = Math.max(...waveforms.map(({ length, rateHz }) => length / rateHz))
  const ratesHz = waveforms.map(({ rateHz }) => rateHz)
  const isForced = !wantedSeconds && isTooLong(waveforms.map(({ length }) => length))
  const pieceSeconds = Math.min(
    seconds,
    wantedSeconds ?? (isForced ? usualSeconds(ratesHz) : seconds),
  )
  const count = Math.round(seconds / pieceSeconds)
  if (wantedSeconds) checkPieceLength(waveforms, pieceSeconds, count)

  function* pieces(): Generator<Piece> {
    for (let index = 0; index < count; index++) {
      const fromSeconds = index * pieceSeconds
      const toSeconds = index < count - 1 ? (index + 1) * pieceSeconds : seconds
      const cuts = waveforms.flatMap(({ length, queue, ...waveform }) => {
        const sampleAt = (time: number) => Math.min(length, Math.round(time * waveform.rateHz))
        const wanted = sampleAt(toSeconds) - sampleAt(fromSeconds)
        return wanted > 0 ? [{ ...waveform, samples: queue.take(wanted) }] : []
      })
      yield { fromSeconds, toSeconds, waveforms: cuts }
    }
  }
  return { count, seconds, pieceSeconds, isForced, pieces: pieces() }
}

function checkPieceLength(waveforms: QueuedWaveform[], seconds: number, count: number): void {
  const lengths = waveforms.map(({ length, rateHz }) =>
    Math.min(length, Math.round(seconds * rateHz)),
  )
  const isShort = count > 1 && Math.max(...lengths) < FEWEST_SAMPLES
  if (!isShort && !isTooLong(lengths)) return
  const usual = usualSeconds(waveforms.map(({ rateHz }) => rateHz))
  throw new UserError(
    `Pieces of ${seconds} s would hold ${Math.max(...lengths).toLocaleString('en')} samples a channel, too ${isShort ? 'few' : 'many'} for a measurement.`,
    `Split it into ${isShort ? 'longer' : 'shorter'} pieces, such as ${usual} s.`,
  )
}

/** With all of its samples in memory. */
export const dequeued = ({ length, queue, ...rest }: QueuedWaveform): Waveform => ({
  ...rest,
  samples: queue.take(length),
})
