import { Matrix } from 'ml-matrix'
import { range, sum } from '../../signal/statistics.ts'
import { applyLinear, classMoments, dot, type Linear } from '../training/discriminant.ts'
import { thinned, transformed, whitener } from './algebra.ts'
import { commonSpace, type ViewScatter } from './common-space.ts'
import { fitSvm, type PairMachine } from './svm.ts'

/** The same windows as each view sees them. */
export interface Samples {
  /** [views][windows]; null where the view is absent. */
  views: (Float32Array | null)[][]
  labels: number[]
  classes: number
}

/** One view's part in a decision. The parts add up, so that any view can be left out. */
export interface ViewHead {
  toCommon: Linear
  /** From the common space to [classes × classes] margins of one class over another. */
  toMargins: Linear
}

/** More windows than this sharpen a margin or a covariance very little. */
const MOST_A_CLASS = 300
const MOST_FOR_COVARIANCE = 1200

/** A view's class means, and its covariance, shrunk to the diagonal the more the fewer its samples. */
export function scatterOf({ views, labels, classes }: Samples, view: number): ViewScatter {
  const seen = range(labels.length).filter((at) => views[view][at])
  const size = views[view][seen[0]]!.length
  const { means, covariance, samples } = classMoments(
    seen.map((at) => views[view][at]!),
    seen.map((at) => labels[at]),
    classes,
    Math.max(MOST_FOR_COVARIANCE, 5 * size),
  )
  const kept = samples / (samples + size)
  const within = new Matrix(covariance).mul(kept)
  const least = 1e-6 * (within.trace() / size || 1)
  covariance.forEach((row, at) => within.set(at, at, row[at] + least))

  // A class that this view never saw stands in the middle, where it draws nothing to itself.
  const known = new Set(seen.map((at) => labels[at]))
  const middle = new Matrix([...known].map((label) => means[label])).mean('column')
  return { within, means: new Matrix(means.map((own, label) => (known.has(label) ? own : middle))) }
}

/** The map, followed by one that makes the scatter within classes the same in every direction. */
function standardised({ weights, biases }: Linear, { within }: ViewScatter): Linear {
  const rows = new Matrix(weights)
  const whiten = whitener(transformed(rows, within))
  return {
    weights: whiten.mmul(rows).to2DArray(),
    biases: whiten.mmul(Matrix.columnVector(biases)).to1DArray(),
  }
}

/** [classes][windows] of the views' projections, joined. An absent view reads as its class's mean. */
function joinedByClass(samples: Samples, scatters: ViewScatter[], maps: Linear[]) {
  const { views, labels, classes } = samples
  const byClass = Map.groupBy(range(labels.length), (at) => labels[at])
  return range(classes).map((label) => {
    const means = scatters.map(({ means }) => Float32Array.from(means.getRow(label)))
    return thinned(byClass.get(label) ?? [], MOST_A_CLASS).map((at) =>
      maps.flatMap((map, view) => applyLinear(map, views[view][at] ?? means[view])),
    )
  })
}

export interface HeadRecipe {
  dimensions: number
  /** The SVM's C, given how many windows a class has. */
  cost(windows: number): number
  /** Whether the SVM measures distance in units of the scatter within classes. */
  standardise: boolean
}

/** MvDA, and then a linear SVM on the joined projections. */
export function fitHead(samples: Samples, scatters: ViewScatter[], recipe: HeadRecipe) {
  const common = commonSpace(scatters, recipe.dimensions)
  const maps = common.map((map, view) =>
    recipe.standardise ? standardised(map, scatters[view]) : map,
  )
  const byClass = joinedByClass(samples, scatters, maps)
  const cost = recipe.cost(byClass.flat().length / samples.classes)
  const machines = fitSvm(byClass, dot, cost)
  const centres = maps.map((map, view) =>
    scatters[view].means.to2DArray().map((mean) => applyLinear(map, mean)),
  )
  const margins = marginsByView(machines, centres)
  const views = maps.map((toCommon, view): ViewHead => ({ toCommon, toMargins: margins[view] }))
  return { views, common }
}

/**
 * Parts each machine among the views, measuring from midway between its two classes: a view that
 * is left out then favours neither. `centres` is [views][classes][dimensions].
 */
function marginsByView(machines: PairMachine[], centres: number[][][]): Linear[] {
  const [classes, dimensions] = [centres[0].length, centres[0][0].length]
  const margins = centres.map(() => ({
    weights: range(classes ** 2).map(() => range(dimensions).fill(0)),
    biases: range(classes ** 2).fill(0),
  }))
  for (const { first, second, supports, bias } of machines) {
    const normals = centres.map((_, view) =>
      range(dimensions).map((axis) =>
        sum(supports.map(({ point, weight }) => weight * point[view * dimensions + axis])),
      ),
    )
    const midways = normals.map(
      (normal, view) =>
        (dot(normal, centres[view][first]) + dot(normal, centres[view][second])) / 2,
    )
    const offset = (bias + sum(midways)) / centres.length
    margins.forEach(({ weights, biases }, view) => {
      weights[first * classes + second] = normals[view]
      weights[second * classes + first] = normals[view].map((value) => -value)
      biases[first * classes + second] = offset - midways[view]
      biases[second * classes + first] = midways[view] - offset
    })
  }
  return margins
}
