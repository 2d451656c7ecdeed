import { featuresOf, type Row } from './rows.ts'

/** One sensor's feature statistics over the part that a model was fitted on. */
export interface Scaler {
  mean: number[]
  deviation: number[]
}

/** In log units, about 0.4 dB. A feature that never varied must not be magnified into noise. */
const LEAST_DEVIATION = 0.05

export function fitScaler(rows: Row[], sensor: number, size: number): Scaler {
  const seen = featuresOf(rows, sensor)
  const [sums, squares] = [new Float64Array(size), new Float64Array(size)]
  for (const features of seen) {
    for (let at = 0; at < size; at++) {
      sums[at] += features[at]
      squares[at] += features[at] ** 2
    }
  }
  const count = Math.max(1, seen.length)
  const mean = Array.from(sums, (total) => total / count)
  const deviation = mean.map((centre, at) =>
    Math.sqrt(Math.max(squares[at] / count - centre ** 2, LEAST_DEVIATION ** 2)),
  )
  return { mean, deviation }
}

/** Far outside training, a network's answer should stay that of the nearest thing it has seen. */
const FARTHEST = 8

export function standardise(features: Float32Array, scaler: Scaler, out: Float32Array) {
  for (let at = 0; at < scaler.mean.length; at++) {
    const score = (features[at] - scaler.mean[at]) / scaler.deviation[at]
    out[at] = score > FARTHEST ? FARTHEST : score < -FARTHEST ? -FARTHEST : score
  }
  return out
}
