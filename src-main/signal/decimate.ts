import { resample } from './resample.ts'

/** In output samples: more than the filter reaches on either side. */
export const DECIMATION_MARGIN = 32

/**
 * Filters a stream and keeps every `factor`-th sample, however it is cut into pieces. Output 0 lies
 * `DECIMATION_MARGIN` outputs into the stream, so that each rests on real samples alone. Where the
 * input reached ±`rail`, the output sits exactly there: a filter would round clipping off.
 */
export function createDecimator(factor: number, rail: number) {
  let held = new Float32Array(0)
  return (piece: Float32Array): { samples: Float32Array; clipped: boolean } => {
    const input = new Float32Array(held.length + piece.length)
    input.set(held)
    input.set(piece, held.length)
    const count = Math.max(0, Math.floor(input.length / factor) - 2 * DECIMATION_MARGIN)
    held = input.slice(count * factor)

    const samples = resample(input, factor, 1).slice(DECIMATION_MARGIN, DECIMATION_MARGIN + count)
    const first = DECIMATION_MARGIN * factor - Math.floor(factor / 2)
    let clipped = false
    for (let index = 0; index < count; index++) {
      let value = samples[index]
      for (let at = first + index * factor, end = at + factor; at < end; at++) {
        if (Math.abs(input[at]) >= rail) value = input[at]
      }
      if (Math.abs(value) < rail) continue
      samples[index] = Math.sign(value) * rail
      clipped = true
    }
    return { samples, clipped }
  }
}
