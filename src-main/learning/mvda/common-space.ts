import { CholeskyDecomposition, Matrix } from 'ml-matrix'
import { range, sum } from '../../signal/statistics.ts'
import type { Linear } from '../training/discriminant.ts'
import { transformed, whitener } from './algebra.ts'
import { traceRatio } from './trace-ratio.ts'

/** What MvDA needs to know of one view. Every class counts the same. */
export interface ViewScatter {
  /** [classes, features] */
  means: Matrix
  /** The covariance within classes. It must be positive definite. */
  within: Matrix
}

/**
 * Multi-view discriminant analysis (Kan et al., 2016): for each view, a map into one space where
 * a class's samples gather whichever view they come from.
 */
export function commonSpace(views: ViewScatter[], dimensions: number): Linear[] {
  const reduced = views.map(reduce)
  const { between, within } = jointScatter(reduced)
  const { rows } = traceRatio(between, within, dimensions)
  let start = 0
  return reduced.map(({ basis, centre }) => {
    const own = rows.subMatrix(0, rows.rows - 1, start, start + basis.rows - 1).mmul(basis)
    start += basis.rows
    const biases = own.mmul(Matrix.columnVector(centre)).mul(-1).to1DArray()
    return { weights: own.to2DArray(), biases }
  })
}

/**
 * A view is centred and whitened. Only the span of its class means then bears on the trace ratio,
 * so the rest is dropped, which leaves the solution as it is and makes it far quicker to find.
 */
function reduce({ means, within }: ViewScatter) {
  const centre = means.mean('column')
  const centred = means.clone().subRowVector(centre)
  const span = new CholeskyDecomposition(within).solve(centred.transpose()).transpose()
  const spanMeans = centred.mmul(span.transpose())
  const total = transformed(span, within).add(scatterOf(spanMeans))
  const basis = whitener(total).mmul(span)
  return {
    basis,
    centre,
    means: centred.mmul(basis.transpose()),
    within: transformed(basis, within),
  }
}

const scatterOf = (rows: Matrix) => rows.transpose().mmul(rows).div(rows.rows)

/**
 * The scatter of joint vectors that hold one view's sample in its own block and zeros elsewhere.
 * The views must be centred.
 */
export function jointScatter(views: ViewScatter[]) {
  const size = sum(views.map(({ means }) => means.columns))
  const jointMeans = range(views[0].means.rows).map((label) =>
    views.flatMap(({ means }) => means.getRow(label)),
  )
  const between = scatterOf(new Matrix(jointMeans).div(views.length))
  const total = Matrix.zeros(size, size)
  let start = 0
  for (const { means, within } of views) {
    total.setSubMatrix(scatterOf(means).add(within).div(views.length), start, start)
    start += means.columns
  }
  return { between, within: total.sub(between) }
}
