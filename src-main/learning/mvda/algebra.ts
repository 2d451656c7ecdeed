import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { range } from '../../signal/statistics.ts'

/** A symmetric matrix's eigenvalues, largest first, and a unit vector for each. */
export function eigen(symmetric: Matrix): { values: number[]; vectors: number[][] } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric, {
    assumeSymmetric: true,
  })
  const order = range(symmetric.rows).sort((a, b) => realEigenvalues[b] - realEigenvalues[a])
  return {
    values: order.map((at) => realEigenvalues[at]),
    vectors: order.map((at) => eigenvectorMatrix.getColumn(at)),
  }
}

/** Rows that turn `covariance` into the identity, with a row of zeros for each flat direction. */
export function whitener(covariance: Matrix): Matrix {
  const { values, vectors } = eigen(covariance)
  const scaled = vectors.map((vector, at) => {
    const scale = values[at] > 1e-9 * values[0] ? 1 / Math.sqrt(values[at]) : 0
    return vector.map((value) => scale * value)
  })
  return new Matrix(scaled)
}

/** The covariance of `rows` · x, where x has `covariance`. */
export const transformed = (rows: Matrix, covariance: Matrix) =>
  rows.mmul(covariance).mmul(rows.transpose())

/** At most `most` of the items, spread evenly. */
export function thinned<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items
  return range(most).map((at) => items[Math.floor((at * items.length) / most)])
}
