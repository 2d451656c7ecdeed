/**
 * Which points to draw when `values` spans `buckets` pixels: the indices of each bucket's first,
 * lowest, highest and last point, ascending, so that a one-sample spike survives.
 */
export function plotPoints(values: ArrayLike<number>, buckets: number): number[] {
  const count = Math.min(values.length, Math.max(1, Math.floor(buckets)))
  const indices: number[] = []
  for (let bucket = 0; bucket < count; bucket++) {
    const first = Math.floor((bucket * values.length) / count)
    const last = Math.floor(((bucket + 1) * values.length) / count) - 1
    for (const index of [first, ...extremesInOrder(values, first, last), last]) {
      if (index !== indices.at(-1)) indices.push(index)
    }
  }
  return indices
}

/** A gap (NaN) is never an extreme, and hides none. */
function extremesInOrder(values: ArrayLike<number>, first: number, last: number): number[] {
  let lowest = Infinity
  let highest = -Infinity
  let lowestAt = first
  let highestAt = first
  for (let index = first; index <= last; index++) {
    const value = values[index]
    if (value < lowest) {
      lowest = value
      lowestAt = index
    }
    if (value > highest) {
      highest = value
      highestAt = index
    }
  }
  return lowestAt < highestAt ? [lowestAt, highestAt] : [highestAt, lowestAt]
}
