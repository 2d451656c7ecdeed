import quickselect from 'quickselect'

/** The value below which `share` of `values` lie, interpolating between neighbours. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort()
  const position = share * (sorted.length - 1)
  const below = sorted[Math.floor(position)]
  return below + (sorted[Math.ceil(position)] - below) * (position % 1)
}

export const median = (values: ArrayLike<number>) => quantile(values, 0.5)

/** The upper median, for inner loops. It reorders `values`. */
export function middleOf(values: Float64Array): number {
  const middle = values.length >> 1
  quickselect(values as unknown as number[], middle)
  return values[middle]
}

export function sum(values: Iterable<number>): number {
  let total = 0
  for (const value of values) total += value
  return total
}

export const mean = (values: readonly number[]) => sum(values) / values.length

/** Unlike `Math.max(...values)`, these take any number of values. */
export const largest = (values: readonly number[]) =>
  values.reduce((a, b) => Math.max(a, b), -Infinity)

export const smallest = (values: readonly number[]) =>
  values.reduce((a, b) => Math.min(a, b), Infinity)

export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0
  for (let index = 1; index < values.length; index++) if (values[index] > values[best]) best = index
  return best
}

export const clamp = (value: number, lowest: number, highest: number) =>
  Math.min(Math.max(value, lowest), highest)

export const range = (count: number) => Array.from({ length: count }, (_, index) => index)

export function softmax(logits: number[], temperature = 1): number[] {
  const top = largest(logits)
  const weights = logits.map((logit) => Math.exp((logit - top) / temperature))
  const total = sum(weights)
  return weights.map((weight) => weight / total)
}

/** Up to `count` places among `length`, evenly spread and with both ends. */
export function spreadPlaces(length: number, count: number): number[] {
  if (length <= count) return range(length)
  return range(count).map((at) => Math.round((at * (length - 1)) / (count - 1)))
}

export const spread = <Item>(items: Item[], count: number) =>
  spreadPlaces(items.length, count).map((place) => items[place])
