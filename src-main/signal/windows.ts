import type { Window } from './hann.ts'
import { memoize } from './memoize.ts'

/** The periodic window whose cosines have these amplitudes, with alternating signs. */
export const cosineWindow = memoize(4, (length: number, ...terms: number[]): Window => {
  const weights = new Float64Array(length).fill(length === 1 ? 1 : terms[0])
  for (let order = 1; order < terms.length && length > 1; order++) {
    const amplitude = (-1) ** order * terms[order]
    for (let index = 0; index < length; index++) {
      weights[index] += amplitude * Math.cos((2 * Math.PI * order * index) / length)
    }
  }
  return windowOf(weights)
})

function windowOf(weights: Float64Array): Window {
  let [sum, sumOfSquares] = [0, 0]
  for (let index = 0; index < weights.length; index++) {
    sum += weights[index]
    sumOfSquares += weights[index] ** 2
  }
  return { weights, sum, sumOfSquares }
}
