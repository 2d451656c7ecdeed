import { CholeskyDecomposition } from 'ml-matrix'
import { indexOfLargest, mean, range, smallest } from '../../signal/statistics.ts'
import type { LabelledRow, Task } from '../training/dataset.ts'
import { applyLinear, dot, type Linear } from '../training/discriminant.ts'
import type { SensorQuality, SpacePoint } from '../training/outcome.ts'
import { thinned } from './algebra.ts'
import type { Samples } from './head.ts'
import type { Seen } from './heads.ts'
import { viewOf } from './views.ts'

/** Enough to show each class's cloud. */
const MOST_POINTS = 400

/** Best first: by each one's accuracy alone on `validation`, and then by how far apart it sets the classes. */
export function rankSensors(task: Task, { sensors, scatters }: Seen, validation: LabelledRow[]) {
  const qualities = scatters.map(({ means, within }, view): SensorQuality => {
    const weights = new CholeskyDecomposition(within)
      .solve(means.transpose())
      .transpose()
      .to2DArray()
    const products = weights.map((row) => means.to2DArray().map((centre) => dot(row, centre)))
    const linear = { weights, biases: products.map((row, label) => -row[label] / 2) }
    const marks = validation.flatMap(({ row, label }) => {
      const own = viewOf('spectrum', task.sensors[sensors[view]], row[sensors[view]])
      return own ? Number(indexOfLargest(applyLinear(linear, own)) === label) : []
    })
    const squares = products.flatMap((row, a) =>
      range(a).map((b) => row[a] + products[b][b] - 2 * row[b]),
    )
    return {
      sensor: task.sensors[sensors[view]].name,
      accuracy: marks.length > 0 ? mean(marks) : null,
      separation: Math.sqrt(Math.max(0, smallest(squares))),
    }
  })
  return qualities.sort(
    (a, b) => (b.accuracy ?? 0) - (a.accuracy ?? 0) || b.separation - a.separation,
  )
}

/** Some windows of each class on the first two common axes, as the mean of their views' places. */
export function spacePoints({ views, labels, classes }: Samples, common: Linear[]): SpacePoint[] {
  const byClass = Map.groupBy(range(labels.length), (at) => labels[at])
  return [...byClass].flatMap(([label, members]) =>
    thinned(members, Math.ceil(MOST_POINTS / classes)).map((at) => {
      const places = common.flatMap((map, view) =>
        views[view][at] ? [applyLinear(map, views[view][at])] : [],
      )
      const along = (axis: number) =>
        Number(mean(places.map((place) => place[axis] ?? 0)).toFixed(3))
      return { label, x: along(0), y: along(1) }
    }),
  )
}
