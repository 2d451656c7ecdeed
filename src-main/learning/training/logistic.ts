import { CholeskyDecomposition, Matrix } from 'ml-matrix'
import { range, softmax } from '../statistics.ts'
import { dot, type Linear } from './discriminant.ts'

export interface WeightedSample {
  values: number[]
  label: number
  weight: number
}

/** Against a loss summed over samples: it only keeps separable classes' weights finite. */
const RIDGE = 0.003
const MAX_STEPS = 30

/** Multinomial logistic regression by Newton's method, for a handful of features of unit scale. */
export function logisticRegression(samples: WeightedSample[], classes: number): Linear {
  const withOne = samples.map((sample) => ({ ...sample, values: [...sample.values, 1] }))
  const size = withOne[0].values.length
  let weights = range(classes).map(() => range(size).map(() => 0))
  let loss = lossOf(withOne, weights)
  for (let step = 0; step < MAX_STEPS; step++) {
    const direction = newtonDirection(withOne, weights)
    const from = { weights, loss }
    for (let length = 1; loss >= from.loss && length > 1e-3; length /= 2) {
      weights = from.weights.map((row, label) =>
        row.map((weight, at) => weight - length * direction[label * size + at]),
      )
      loss = lossOf(withOne, weights)
    }
    if (from.loss - loss < 1e-3 * from.loss) break
  }
  return {
    weights: weights.map((row) => row.slice(0, -1)),
    biases: weights.map((row) => row.at(-1)!),
  }
}

const sharesOf = (weights: number[][], values: number[]) =>
  softmax(weights.map((row) => dot(row, values)))

function lossOf(samples: WeightedSample[], weights: number[][]): number {
  let loss = (RIDGE / 2) * dot(weights.flat(), weights.flat())
  for (const { values, label, weight } of samples) {
    loss -= weight * Math.log(sharesOf(weights, values)[label] + 1e-300)
  }
  return loss
}

function newtonDirection(samples: WeightedSample[], weights: number[][]): number[] {
  const [classes, size] = [weights.length, weights[0].length]
  const gradient = weights.flat().map((weight) => RIDGE * weight)
  const hessian = gradient.map(() => new Float64Array(gradient.length))
  for (const { values, label, weight } of samples) {
    const shares = sharesOf(weights, values)
    for (let first = 0; first < classes; first++) {
      const error = weight * (shares[first] - Number(first === label))
      for (let at = 0; at < size; at++) gradient[first * size + at] += error * values[at]
      for (let second = 0; second <= first; second++) {
        const curvature = weight * shares[first] * (Number(first === second) - shares[second])
        if (Math.abs(curvature) < 1e-12) continue
        for (let row = 0; row < size; row++) {
          const [out, scale] = [hessian[first * size + row], curvature * values[row]]
          for (let at = 0; at < size; at++) out[second * size + at] += scale * values[at]
        }
      }
    }
  }
  hessian.forEach((row, at) => {
    row[at] += RIDGE
    for (let other = 0; other < at; other++) hessian[other][at] = row[other]
  })
  return new CholeskyDecomposition(new Matrix(hessian))
    .solve(Matrix.columnVector(gradient))
    .to1DArray()
}
