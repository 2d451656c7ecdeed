import fc from 'fast-check'
import { Matrix } from 'ml-matrix'
import { expect, test } from 'vitest'
import { transformed } from '../../../src-main/learning/mvda/algebra.ts'
import { commonSpace, jointScatter } from '../../../src-main/learning/mvda/common-space.ts'
import { traceRatio } from '../../../src-main/learning/mvda/trace-ratio.ts'
import { range } from '../../../src-main/signal/statistics.ts'
import { applyLinear } from '../../../src-main/learning/training/discriminant.ts'
import { createRandom } from '../../../src-main/signal/random.ts'

const scatter = (rows) => rows.transpose().mmul(rows).div(rows.rows)
const normals = (random, rows, columns) => Matrix.rand(rows, columns, { random: random.normal })
const near = (matrix) => matrix.to1DArray().map((value) => expect.closeTo(value, 8))

/** In three dimensions a line and a plane are each fixed by one direction, so all can be tried. */
function bruteForce(between, total, dimensions) {
  const [a, b] = [between.to2DArray(), total.to2DArray()]
  const along = (matrix, v) =>
    v.reduce((s, x, i) => s + x * v.reduce((t, y, j) => t + matrix[i][j] * y, 0), 0)
  let best = 0
  for (let tilt = 0; tilt < Math.PI; tilt += 0.02) {
    for (let turn = 0; turn < Math.PI; turn += 0.02) {
      const v = [Math.sin(tilt) * Math.cos(turn), Math.sin(tilt) * Math.sin(turn), Math.cos(tilt)]
      const [gain, all] = [along(a, v), along(b, v)]
      best = Math.max(
        best,
        dimensions === 1 ? gain / all : (between.trace() - gain) / (total.trace() - all),
      )
    }
  }
  return best
}

test('the iterated trace ratio reaches what a search of every direction finds', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(1, 2), (seed, dimensions) => {
      const random = createRandom(seed)
      const [between, within] = [scatter(normals(random, 3, 3)), scatter(normals(random, 8, 3))]
      const total = between.clone().add(within)
      const { rows, ratio } = traceRatio(between, within, dimensions)
      const searched = bruteForce(between, total, dimensions)
      expect(ratio).toBeGreaterThanOrEqual(searched - 1e-9)
      expect(ratio).toBeCloseTo(searched, 2)
      expect(transformed(rows, between).trace() / transformed(rows, total).trace()).toBeCloseTo(
        ratio,
        8,
      )
      expect(rows.mmul(rows.transpose()).to1DArray()).toEqual(near(Matrix.eye(dimensions)))
    }),
    { numRuns: 10 },
  )
})

test('the joint scatter is that of samples padded with zeros outside their own view', () => {
  const random = createRandom(1)
  const [classes, each] = [3, 4]
  const views = [2, 3].map((size) => normals(random, classes * each, size).center('column'))
  const scatterByClass = (rows) => {
    const members = range(classes).map((label) => rows.filter((_, at) => at % classes === label))
    const means = new Matrix(members.map((own) => new Matrix(own).mean('column')))
    const residuals = members.flatMap((own) => new Matrix(own).center('column').to2DArray())
    return { means, within: scatter(new Matrix(residuals)) }
  }
  const padded = scatterByClass([
    ...views[0].to2DArray().map((row) => [...row, 0, 0, 0]),
    ...views[1].to2DArray().map((row) => [0, 0, ...row]),
  ])
  const { between, within } = jointScatter(views.map((view) => scatterByClass(view.to2DArray())))
  expect(between.to1DArray()).toEqual(near(scatter(padded.means)))
  expect(within.to1DArray()).toEqual(near(padded.within))
})

test('clear views of different sizes put each class in the same place', () => {
  const random = createRandom(2)
  const views = [5, 9].map((size) => ({
    means: normals(random, 4, size).add(7),
    within: Matrix.eye(size).mul(1e-4),
  }))
  const [first, second] = commonSpace(views, 3).map(
    (map, view) => new Matrix(views[view].means.to2DArray().map((mean) => applyLinear(map, mean))),
  )
  expect(first.clone().sub(second).norm()).toBeLessThan(0.01 * first.norm())
})
