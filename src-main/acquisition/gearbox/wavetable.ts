import { inverseFft, powerOfTwoAtLeast } from '../../signal/fft.ts'
import { RATE_HZ } from './machine.ts'

/** With this many points to the shortest cycle, interpolating errs by less than −45 dB of it. */
const POINTS_A_CYCLE = 14

export interface Harmonic {
  order: number
  amplitude: number
  /** In radians, at a whole number of turns. */
  phase: number
}

/** Adds harmonics of `hz` into `out`. One turn is tabulated, so their number costs nothing. */
export function addHarmonics(
  harmonics: Harmonic[],
  { hz, turns }: { hz: number; turns: number },
  out: Float64Array,
): void {
  if (harmonics.length === 0) return
  const size = powerOfTwoAtLeast(POINTS_A_CYCLE * Math.max(...harmonics.map(({ order }) => order)))
  const { input, run } = inverseFft(size)
  input.fill(0)
  for (const { order, amplitude, phase } of harmonics) {
    input[2 * order] += size * amplitude * Math.cos(phase)
    input[2 * order + 1] += size * amplitude * Math.sin(phase)
  }
  addTable(run(), (turns % 1) * size, (size * hz) / RATE_HZ, out)
}

/** Loops over the real parts of `table`, whose length is a power of two. */
function addTable(table: Float64Array, start: number, stride: number, out: Float64Array): void {
  const mask = table.length - 1
  let position = start
  for (let index = 0; index < out.length; index++) {
    const point = position | 0
    const before = table[(2 * point) & mask]
    const after = table[(2 * point + 2) & mask]
    out[index] += before + (position - point) * (after - before)
    position += stride
  }
}
