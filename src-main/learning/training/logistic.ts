import { CholeskyDecomposition, Matrix } from 'ml-matrix'
import { range } from '../../signal/statistics.ts'
import { longDot, type Linear } from './discriminant.ts'

export interface WeightedSample {
  values: number[]
  label: number
  weight: number
}

/** The samples' values with a 1 after each, end to end. Weights are [classes × size] likewise. */
interface Problem {
  samples: WeightedSample[]
  values: Float64Array
  size: number
  classes: number
}

/** Against a loss summed over samples: it only keeps separable classes' weights finite. */
const RIDGE = 0.003
const MAX_STEPS = 30

/** Most samples are soon so plainly of one class that they bend the loss by less than this. */
const LEAST_CURVATURE = 1e-8

/** Multinomial logistic regression by Newton's method, for a handful of features of unit scale. */
export function logisticRegression(samples: WeightedSample[], classes: number): Linear {
  const size = samples[0].values.length + 1
  const values = new Float64Array(samples.length * size).fill(1)
  samples.forEach((sample, at) => values.set(sample.values, at * size))
  const problem = { samples, values, size, classes }

  let fit = fitOf(problem, new Float64Array(classes * size))
  for (let step = 0; step < MAX_STEPS; step++) {
    const from = fit
    const direction = newtonDirection(problem, from)
    for (let length = 1; fit.loss >= from.loss && length > 1e-3; length /= 2) {
      const moved = from.weights.map((weight, at) => weight - length * direction[at])
      fit = fitOf(problem, moved)
    }
    if (from.loss - fit.loss < 1e-3 * from.loss) break
  }
  const rows = range(classes).map((label) => [
    ...fit.weights.subarray(label * size, (label + 1) * size),
  ])
  return { weights: rows.map((row) => row.slice(0, -1)), biases: rows.map((row) => row.at(-1)!) }
}

/** The loss with these weights, and each sample's class shares, end to end. */
function fitOf({ samples, values, size, classes }: Problem, weights: Float64Array) {
  const shares = new Float64Array(samples.length * classes)
  let loss = (RIDGE / 2) * longDot(weights, weights)
  samples.forEach(({ label, weight }, sample) => {
    const [start, end] = [sample * classes, (sample + 1) * classes]
    let [top, total] = [-Infinity, 0]
    for (let own = 0; own < classes; own++) {
      let score = 0
      for (let at = 0; at < size; at++)
        score += weights[own * size + at] * values[sample * size + at]
      shares[start + own] = score
      if (score > top) top = score
    }
    for (let at = start; at < end; at++) total += shares[at] = Math.exp(shares[at] - top)
    for (let at = start; at < end; at++) shares[at] /= total
    loss -= weight * Math.log(shares[start + label] + 1e-300)
  })
  return { weights, shares, loss }
}

function newtonDirection(
  { samples, values, size, classes }: Problem,
  { weights, shares }: ReturnType<typeof fitOf>,
): number[] {
  const gradient = weights.map((weight) => RIDGE * weight)
  const hessian = range(weights.length).map(() => new Float64Array(weights.length))
  samples.forEach(({ label, weight }, sample) => {
    const start = sample * size
    for (let first = 0; first < classes; first++) {
      const share = shares[sample * classes + first]
      const error = weight * (share - Number(first === label))
      for (let at = 0; at < size; at++) gradient[first * size + at] += error * values[start + at]
      for (let second = 0; second <= first; second++) {
        const curvature =
          weight * share * (Number(first === second) - shares[sample * classes + second])
        if (Math.abs(curvature) < LEAST_CURVATURE) continue
        for (let row = 0; row < size; row++) {
          const out = hessian[first * size + row]
          const scale = curvature * values[start + row]
          for (let at = 0; at <= row; at++) out[second * size + at] += scale * values[start + at]
        }
      }
    }
  })
  // It is symmetric in the classes and in the features, so one triangle of each was summed.
  const whole = new Matrix(weights.length, weights.length)
  whole.apply((row, column) => {
    const [lowClass, highClass] = inOrder(Math.floor(row / size), Math.floor(column / size))
    const [low, high] = inOrder(row % size, column % size)
    const summed = hessian[highClass * size + high][lowClass * size + low]
    whole.set(row, column, row === column ? summed + RIDGE : summed)
  })
  return new CholeskyDecomposition(whole).solve(Matrix.columnVector(gradient)).to1DArray()
}

const inOrder = (first: number, second: number) => [
  Math.min(first, second),
  Math.max(first, second),
]
