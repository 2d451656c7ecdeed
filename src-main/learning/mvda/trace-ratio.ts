import { Matrix } from 'ml-matrix'
import { eigen, transformed } from './algebra.ts'

const TOLERANCE = 1e-7
const MOST_STEPS = 50

/**
 * The orthonormal rows B that maximise tr(B·between·Bᵀ) / tr(B·total·Bᵀ), by the paper's
 * Algorithm 1, where total = between + within. Directions in which nothing varies are left out.
 */
export function traceRatio(between: Matrix, within: Matrix, dimensions: number) {
  const { values, vectors } = eigen(between.clone().add(within))
  const live = values.filter((value) => value > 1e-9 * values[0])
  if (live.length === 0) return { rows: Matrix.eye(1, between.rows), ratio: 0 }
  const basis = new Matrix(vectors.slice(0, live.length))
  const [gain, total] = [transformed(basis, between), Matrix.diag(live)]
  const ratioOf = (rows: Matrix) =>
    transformed(rows, gain).trace() / transformed(rows, total).trace()

  const count = Math.min(dimensions, live.length)
  let rows = Matrix.eye(count, live.length)
  for (let step = 0; step < MOST_STEPS; step++) {
    const difference = gain.clone().sub(total.clone().mul(ratioOf(rows)))
    const best = new Matrix(eigen(difference).vectors.slice(0, count))
    // Any rotation of the rows is as good. Equation 16 picks one, so that steps can be compared.
    const next = new Matrix(eigen(transformed(best, total)).vectors).mmul(best)
    const signed = new Matrix(next.to2DArray().map(withFixedSign))
    const moved = signed.clone().sub(rows).norm()
    const stalled = step > 0 && ratioOf(signed) - ratioOf(rows) < TOLERANCE ** 2
    rows = signed
    if (stalled || moved < Math.sqrt(count * live.length) * TOLERANCE) break
  }
  return { rows: rows.mmul(basis), ratio: ratioOf(rows) }
}

/** An eigenvector's sign is arbitrary: this makes its largest value positive. */
function withFixedSign(vector: number[]): number[] {
  const isFlipped = -Math.min(...vector) > Math.max(...vector)
  return isFlipped ? vector.map((value) => -value) : vector
}
