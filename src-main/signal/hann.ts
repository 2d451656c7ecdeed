import { memoize } from './memoize.ts'

export interface Window {
  weights: Float64Array
  sum: number
  sumOfSquares: number
}

/** The periodic Hann window, as SciPy and librosa use for spectra. */
export const hann = memoize(12, (length: number): Window => {
  const weights = new Float64Array(length)
  let [sum, sumOfSquares] = [0, 0]
  for (let index = 0; index < length; index++) {
    weights[index] = length === 1 ? 1 : Math.sin((Math.PI * index) / length) ** 2
    sum += weights[index]
    sumOfSquares += weights[index] * weights[index]
  }
  return {
    weights,
    sum,
    sumOfSquares,
  }
})
