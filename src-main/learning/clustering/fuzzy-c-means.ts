import { quantile, range, sum } from '../../signal/statistics.ts'

const MAX_ITERATIONS = 1000

/** Share of the values' span by which no centre may still move. */
const TOLERANCE = 1e-7

/** How far `value` belongs to each centre, with a fuzzifier of 2. The shares sum to 1. */
export function memberships(value: number, centres: readonly number[]): number[] {
  const nearness = centres.map((centre) => 1 / Math.max((value - centre) ** 2, 1e-30))
  const total = sum(nearness)
  return nearness.map((part) => part / total)
}

/**
 * Fuzzy C-means in one dimension, with a fuzzifier of 2. The centres are ascending and repeatable:
 * it starts once from quantiles and once from even spacing, and keeps the better fit.
 */
export function fuzzyCMeans(values: readonly number[], clusters: number): number[] {
  const [lowest, highest] = [quantile(values, 0), quantile(values, 1)]
  const shares = range(clusters).map((index) => (index + 0.5) / clusters)
  const starts = [
    shares.map((share) => quantile(values, share)),
    shares.map((share) => lowest + share * (highest - lowest)),
  ]
  const [first, second] = starts.map((start) =>
    converge(values, start, TOLERANCE * (highest - lowest)),
  )
  return (first.cost <= second.cost ? first : second).centres.sort((a, b) => a - b)
}

function converge(values: readonly number[], start: number[], tolerance: number) {
  let fit = { centres: start, cost: Infinity }
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const previous = fit.centres
    fit = improve(values, previous)
    if (fit.centres.every((centre, index) => Math.abs(centre - previous[index]) <= tolerance)) break
  }
  return fit
}

/** One update. It spells out `memberships` because this loop runs millions of times. */
function improve(values: readonly number[], centres: number[]) {
  const count = centres.length
  const [nearness, weights, weighted] = range(3).map(() => new Float64Array(count))
  let cost = 0
  for (const value of values) {
    let total = 0
    for (let index = 0; index < count; index++) {
      total += nearness[index] = 1 / Math.max((value - centres[index]) ** 2, 1e-30)
    }
    for (let index = 0; index < count; index++) {
      const weight = (nearness[index] / total) ** 2
      weights[index] += weight
      weighted[index] += weight * value
    }
    cost += 1 / total
  }
  return { centres: centres.map((_, index) => weighted[index] / weights[index]), cost }
}
