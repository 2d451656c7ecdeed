import { jointInputs } from './features/joint-inputs.ts'
import { publishedInputs } from './features/published-inputs.ts'
import { isComplete, type Row } from './features/rows.ts'
import { spectralInputs } from './features/spectral-inputs.ts'
import type { Calibration, Encoding, ModelSensor } from './model-card.ts'
import { mvdaInputs } from './mvda/views.ts'
import { softmax, sum } from '../signal/statistics.ts'

export type RunNetwork = (
  inputs: Record<string, Float32Array>,
  count: number,
) => Promise<Float32Array>

/** Rows encoded at a time, which bounds the memory that their images take. */
const CHUNK = 512

export function encode(encoding: Encoding, sensors: ModelSensor[], rows: Row[]) {
  if ('cnns' in encoding) return publishedInputs(encoding.cnns, rows)
  if (encoding.method === 'mvda') return mvdaInputs(encoding, sensors, rows)
  return encoding.method === 'spectral'
    ? spectralInputs(encoding.scalers, sensors, rows)
    : jointInputs({ ...encoding, kinds: sensors.map(({ kind }) => kind) }, rows)
}

/** [rows][classes] */
export async function logitsOf(
  run: RunNetwork,
  { encoding, sensors }: { encoding: Encoding; sensors: ModelSensor[] },
  rows: Row[],
): Promise<number[][]> {
  const logits: number[][] = []
  for (let start = 0; start < rows.length; start += CHUNK) {
    const chunk = rows.slice(start, start + CHUNK)
    logits.push(
      ...splitRows(await run(encode(encoding, sensors, chunk), chunk.length), chunk.length),
    )
  }
  return logits
}

export function splitRows(values: Float32Array, rows: number): number[][] {
  const width = values.length / rows
  return Array.from({ length: rows }, (_, row) => [
    ...values.subarray(row * width, (row + 1) * width),
  ])
}

/** A measurement's class probabilities are the mean of its windows'. [measurements][classes] */
export async function probabilitiesOf(
  run: RunNetwork,
  model: { encoding: Encoding; sensors: ModelSensor[]; calibration: Calibration },
  measurements: Row[][],
): Promise<number[][]> {
  const logits = await logitsOf(run, model, measurements.flat())
  let next = 0
  return measurements.map((rows) => {
    const windows = rows.map((row) =>
      softmax(logits[next++], model.calibration[isComplete(row) ? 'complete' : 'partial']),
    )
    return windows[0].map((_, label) => sum(windows.map((shares) => shares[label])) / rows.length)
  })
}
