import { toCsv } from '../reports/csv.ts'
import type { Waveform } from '../vocabulary.ts'

/** A table that reads back to the very same samples. The waveforms must share a rate and a length. */
export function writeCsv(waveforms: Omit<Waveform, 'kind'>[]): Uint8Array {
  const [{ rateHz, samples: first }] = waveforms
  const names = ['Time (s)', ...waveforms.map(({ sensor, unit }) => `${sensor} (${unit})`)]
  const lines = []
  for (let row = 0; row < first.length; row++) {
    let line = (row / rateHz).toFixed(9)
    for (const { samples } of waveforms) line += `,${shortest(samples[row])}`
    lines.push(`${line}\r\n`)
  }
  return Buffer.from(toCsv([[`Sample rate: ${rateHz} Hz`], names]) + lines.join(''))
}

/** Nine digits always tell one float from the next, and an instrument's own numbers need fewer. */
function shortest(value: number): number {
  const short = Number(value.toPrecision(7))
  return Math.fround(short) === value ? short : Number(value.toPrecision(9))
}
