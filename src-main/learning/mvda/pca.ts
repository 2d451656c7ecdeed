import { matMul, type Tensor2D } from '@tensorflow/tfjs'
import { Matrix } from 'ml-matrix'
import { exportNetwork } from '../engine/export.ts'
import type { Network } from '../engine/network.ts'
import { withModel } from '../with-model.ts'
import { range, sum } from '../../signal/statistics.ts'
import { longDot } from '../training/discriminant.ts'
import { eigen, thinned } from './algebra.ts'

/** A matrix, row after row. */
export interface Table {
  values: Float32Array
  rows: number
}

export interface Components {
  mean: Float32Array
  /** [features, components], each of unit length. */
  axes: Table
  variances: number[]
  /** The share of all the variance that they hold. */
  share: number
}

/** The time to find the axes grows with the cube of their number. */
const MOST_COMPONENTS = 512

/**
 * The fewest principal components that hold `share` of the variance, up to `most`. They are sought
 * in the span of that many samples after a power iteration, which is exact for data of that rank.
 */
export async function principalComponents(samples: Table, share: number, most = MOST_COMPONENTS) {
  const size = samples.values.length / samples.rows
  const mean = new Float32Array(size)
  samples.values.forEach((value, at) => (mean[at % size] += value / samples.rows))
  const centred = centre(samples, mean)

  const start = transpose(stack(thinned(rowsOf(centred), most)))
  const iterated = await multiply(transpose(await multiply(centred, start)), centred)
  const basis = stack(orthonormal(rowsOf(iterated)))
  const scores = await multiply(centred, transpose(basis))
  const scatter = await multiply(transpose(scores), scores)
  const { values, vectors } = eigen(new Matrix(rowsOf(scatter)))

  const total = centred.values.reduce((squares, value) => squares + value * value, 0)
  let [count, held] = [1, values[0]]
  while (count < values.length && held < share * total) held += values[count++]
  const axes = transpose(await multiply(stack(vectors.slice(0, count)), basis))
  const variances = values.slice(0, count).map((value) => value / (samples.rows - 1))
  return { mean, axes, variances, share: held / total } satisfies Components
}

/** [samples, components] */
export const project = (samples: Table, { mean, axes }: Components) =>
  multiply(centre(samples, mean), axes)

export function rowsOf({ values, rows }: Table): Float32Array[] {
  const size = values.length / rows
  return range(rows).map((row) => values.subarray(row * size, (row + 1) * size))
}

export function stack(rows: ArrayLike<number>[]): Table {
  const values = new Float32Array(sum(rows.map(({ length }) => length)))
  rows.forEach((row, at) => values.set(row, at * row.length))
  return { values, rows: rows.length }
}

export function transpose({ values, rows }: Table): Table {
  const columns = values.length / rows
  const turned = new Float32Array(values.length)
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      turned[column * rows + row] = values[row * columns + column]
    }
  }
  return { values: turned, rows: columns }
}

/** On ONNX Runtime: these products have billions of terms. */
export async function multiply(left: Table, right: Table): Promise<Table> {
  const shape = [right.rows, right.values.length / right.rows]
  const network: Network = {
    inputs: { left: [shape[0]] },
    classes: shape[1],
    forward: (inputs, scope) => ({
      logits: matMul<Tensor2D>(inputs.left, scope.weight('right', shape)),
    }),
  }
  const onnx = exportNetwork(network, { right: right.values })
  const values = await withModel(onnx, (run) => run({ left: left.values }, left.rows))
  return { values, rows: left.rows }
}

const centre = ({ values, rows }: Table, mean: Float32Array): Table => ({
  values: values.map((value, at) => value - mean[at % mean.length]),
  rows,
})

/** Gram–Schmidt. A row that adds only rounding error to the earlier ones is dropped. */
function orthonormal(rows: Float32Array[]): Float64Array[] {
  const basis: Float64Array[] = []
  for (const row of rows) {
    const rest = new Float64Array(row)
    const length = Math.sqrt(longDot(rest, rest))
    for (const axis of basis) {
      const along = longDot(rest, axis)
      for (let at = 0; at < rest.length; at++) rest[at] -= along * axis[at]
    }
    const left = Math.sqrt(longDot(rest, rest))
    if (left > 1e-6 * length) basis.push(rest.map((value) => value / left))
  }
  return basis.length > 0 ? basis : [Float64Array.from(rows[0], (_, at) => Number(at === 0))]
}
