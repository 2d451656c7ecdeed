import { CholeskyDecomposition, Matrix } from 'ml-matrix'
import { clamp, range, sum } from '../../signal/statistics.ts'

/** Scores are `weights[class] · x + biases[class]`. */
export interface Linear {
  weights: number[][]
  biases: number[]
}

export interface ClassMoments {
  /** [classes][features] */
  means: Float64Array[]
  /** Within classes, [features][features]. */
  covariance: Float64Array[]
  /** How many samples the covariance rests on. */
  samples: number
}

/** More samples than this sharpen the covariance very little, and cost in proportion. */
const MOST_SAMPLES = 3000

/** Even with plenty of data, tomorrow's differs from today's in ways that it does not show. */
const LEAST_SHRINKAGE = 0.01

/** A NaN is a missing value: it counts towards no mean, and adds no scatter. */
export function classMoments(
  samples: Float32Array[],
  labels: number[],
  classes: number,
  mostSamples = MOST_SAMPLES,
) {
  const size = samples[0].length
  const means = range(classes).map(() => new Float64Array(size))
  const counts = range(classes).map(() => new Float64Array(size))
  samples.forEach((sample, index) => {
    const [centre, count] = [means[labels[index]], counts[labels[index]]]
    for (let at = 0; at < size; at++) {
      if (!Number.isNaN(sample[at])) centre[at] += (sample[at] - centre[at]) / ++count[at]
    }
  })

  const used = Math.min(samples.length, mostSamples)
  const residuals = range(size).map(() => new Float64Array(used))
  for (let pick = 0; pick < used; pick++) {
    const index = Math.floor((pick * samples.length) / used)
    for (let at = 0; at < size; at++) {
      residuals[at][pick] = samples[index][at] - means[labels[index]][at] || 0
    }
  }
  const covariance = range(size).map(() => new Float64Array(size))
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const value = longDot(residuals[row], residuals[column]) / used
      covariance[row][column] = covariance[column][row] = value
    }
  }
  return { means, covariance, samples: used } satisfies ClassMoments
}

/** Linear discriminant analysis on features [start, end), with every class equally likely. */
export function discriminant(moments: ClassMoments, start: number, end: number): Linear {
  const rows = moments.covariance.slice(start, end).map((row) => row.slice(start, end))
  const trace = sum(rows.map((row, at) => row[at]))
  const shrinkage = oracleShrinkage(rows, trace, moments.samples)
  const meanVariance = Math.max(trace / rows.length, 1e-6)
  rows.forEach((row, own) => {
    for (let at = 0; at < row.length; at++) row[at] *= 1 - shrinkage
    row[own] += shrinkage * meanVariance
  })

  const means = moments.means.map((centre) => centre.slice(start, end))
  const weights = new CholeskyDecomposition(new Matrix(rows))
    .solve(new Matrix(means).transpose())
    .transpose()
    .to2DArray()
  return { weights, biases: weights.map((row, label) => -dot(row, means[label]) / 2) }
}

/** Oracle approximating shrinkage (Chen, Wiesel, Eldar and Hero, 2010). */
function oracleShrinkage(covariance: Float64Array[], trace: number, samples: number): number {
  const squares = sum(covariance.map((row) => longDot(row, row)))
  const traceSquared = trace ** 2
  const spread = (samples + 1) * (squares - traceSquared / covariance.length)
  return spread > 0 ? clamp((squares + traceSquared) / spread, LEAST_SHRINKAGE, 1) : 1
}

/** `dot` for the covariance's long rows: one array type, and four sums that can overlap. */
export function longDot(left: Float64Array, right: Float64Array): number {
  let [a, b, c, d, at] = [0, 0, 0, 0, 0]
  for (; at + 3 < left.length; at += 4) {
    a += left[at] * right[at]
    b += left[at + 1] * right[at + 1]
    c += left[at + 2] * right[at + 2]
    d += left[at + 3] * right[at + 3]
  }
  return a + b + c + d + dot(left.subarray(at), right.subarray(at))
}

export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let total = 0
  for (let at = 0; at < left.length; at++) total += left[at] * right[at]
  return total
}

export const applyLinear = ({ weights, biases }: Linear, sample: ArrayLike<number>) =>
  weights.map((row, label) => dot(row, sample) + biases[label])
