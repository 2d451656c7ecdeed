import { jointInputs, jointShape } from '../../learning/features/joint-inputs.ts'
import type { Row } from '../../learning/features/rows.ts'
import { LEAST_SAMPLES, MFCC_COEFFICIENTS, PARTS } from '../../learning/features/window-features.ts'
import type { ModelCard } from '../../learning/model-card.ts'
import { range } from '../../signal/statistics.ts'

/** [rows][columns] */
type Grid = number[][]

/** What one sensor feeds to the network, for each window asked for. */
export interface InputPicture {
  sensor: string
  /** `gadf` is [bands, bands] of the log spectrum, and `mfcc` [frames, coefficients], standardised. */
  kind: 'gadf' | 'mfcc'
  /** What a GADF's axes span, and the length of a window. */
  bandHz: [number, number]
  seconds: number
  windows: Grid[]
}

/** Cut out of the very tensors that a `joint` model is given for `rows`. Other methods have none. */
export function inputPictures({ encoding, sensors }: ModelCard, rows: Row[]): InputPicture[] {
  if (encoding.method !== 'joint' || rows.length === 0) return []
  const layout = { ...encoding, kinds: sensors.map(({ kind }) => kind) }
  const { members, widths, streams } = jointShape(layout)
  const inputs = jointInputs(layout, rows)
  return members.flatMap((own, stream) => {
    const { tokens, features } = streams[stream]
    let end = 0
    return own.flatMap((at): InputPicture[] => {
      const start = (end += widths[at]) - widths[at]
      const { name, kind, settings } = sensors[at]
      if (!rows[0][at] || kind === 'thermal') return []
      const windows = rows.map((_, row) => {
        const values = range(tokens).flatMap((token) => {
          const from = (row * tokens + token) * features + start
          return [...inputs[`stream${stream}`].subarray(from, from + widths[at])]
        })
        return gridOf(values, kind === 'sound' ? MFCC_COEFFICIENTS : Math.sqrt(values.length))
      })
      const { rateHz, windowSeconds: seconds } = settings
      const lines = PARTS.spectrum[1] - PARTS.spectrum[0]
      const edge = (line: number) => ((line + 0.5) * rateHz) / LEAST_SAMPLES
      return [
        {
          sensor: name,
          kind: kind === 'sound' ? 'mfcc' : 'gadf',
          bandHz: [edge(0), edge(lines)],
          seconds,
          windows,
        },
      ]
    })
  })
}

/** Four decimals are more than a picture can show, in a third of the text. */
const gridOf = (values: number[], columns: number): Grid =>
  range(values.length / columns).map((row) =>
    values.slice(row * columns, (row + 1) * columns).map((value) => Number(value.toFixed(4))),
  )
