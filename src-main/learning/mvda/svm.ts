import { indexOfLargest, range, smallest, sum } from '../../signal/statistics.ts'
import { dot } from '../training/discriminant.ts'

type Point = ArrayLike<number>
export type Kernel = (a: Point, b: Point) => number

/** As LIBSVM defines them, with degree 3 and no constant. */
export const KERNELS = {
  linear: (): Kernel => dot,
  polynomial:
    (gamma: number): Kernel =>
    (a, b) =>
      (gamma * dot(a, b)) ** 3,
  rbf:
    (gamma: number): Kernel =>
    (a, b) =>
      Math.exp(-gamma * (dot(a, a) + dot(b, b) - 2 * dot(a, b))),
  sigmoid:
    (gamma: number): Kernel =>
    (a, b) =>
      Math.tanh(gamma * dot(a, b)),
}

/** Decides between two classes. Above zero means `first`. */
export interface PairMachine {
  first: number
  second: number
  /** The support vectors, each with its signed weight. */
  supports: { point: Point; weight: number }[]
  bias: number
}

const TOLERANCE = 1e-3
const MOST_STEPS_A_POINT = 100

/** One support vector machine for each pair of classes. `byClass` is [classes][points]. */
export function fitSvm(byClass: Point[][], kernel: Kernel, cost: number): PairMachine[] {
  return byClass.flatMap((_, second) =>
    range(second).map((first) => ({
      first,
      second,
      ...fitPair(byClass[first], byClass[second], kernel, cost),
    })),
  )
}

/** The class whose worst contest goes best, which is the one that wins them all if any does. */
export function classify(machines: PairMachine[], kernel: Kernel, point: Point): number {
  const margins: number[][] = []
  for (const { first, second, supports, bias } of machines) {
    const margin = bias + sum(supports.map((one) => one.weight * kernel(one.point, point)))
    ;(margins[first] ??= []).push(margin)
    ;(margins[second] ??= []).push(-margin)
  }
  return indexOfLargest(margins.map(smallest))
}

/** Sequential minimal optimisation, which moves weight between the two most violating points. */
function fitPair(above: Point[], below: Point[], kernel: Kernel, cost: number) {
  if (above.length === 0 || below.length === 0) {
    return { supports: [], bias: Math.sign(above.length - below.length) }
  }
  const points = [...above, ...below]
  // Signed weights lie between these bounds, and always sum to zero.
  const highest = Float64Array.from(points, (_, at) => (at < above.length ? cost : 0))
  const lowest = highest.map((bound) => bound - cost)
  const weights = new Float64Array(points.length)
  const shortfalls = Float64Array.from(points, (_, at) => (at < above.length ? 1 : -1))
  const rows: Float64Array[] = []
  const rowOf = (at: number) => {
    if (rows[at]) return rows[at]
    const row = new Float64Array(points.length)
    for (let other = 0; other < row.length; other++) row[other] = kernel(points[at], points[other])
    return (rows[at] = row)
  }

  let bias = 0
  for (let step = 0; step < MOST_STEPS_A_POINT * points.length; step++) {
    let [up, down, most, least] = [0, 0, -Infinity, Infinity]
    for (let at = 0; at < points.length; at++) {
      if (weights[at] < highest[at] && shortfalls[at] > most) most = shortfalls[(up = at)]
      if (weights[at] > lowest[at] && shortfalls[at] < least) least = shortfalls[(down = at)]
    }
    bias = (most + least) / 2
    if (most - least < TOLERANCE) break
    const [upRow, downRow] = [rowOf(up), rowOf(down)]
    const curvature = Math.max(1e-12, upRow[up] + downRow[down] - 2 * upRow[down])
    const room = Math.min(highest[up] - weights[up], weights[down] - lowest[down])
    const moved = Math.min((most - least) / curvature, room)
    weights[up] += moved
    weights[down] -= moved
    for (let at = 0; at < points.length; at++) shortfalls[at] -= moved * (upRow[at] - downRow[at])
  }
  const supports = points.flatMap((point, at) =>
    weights[at] ? { point, weight: weights[at] } : [],
  )
  return { supports, bias }
}
