import { memoize } from './memoize.ts'

export interface Window {
  weights: Float64Array
  sum: number
  sumOfSquares: number
}

/** The periodic Hann window, as SciPy and librosa use for spectra. */
export const hann = memoize(12, (length: number): Window => {
  const weights = Float64Array.from({ length }, (_, index) =>
    length === 1 ? 1 : Math.sin((Math.PI * index) / length) ** 2,
  )
  return {
    weights,
    sum: weights.reduce((sum, weight) => sum + weight, 0),
    sumOfSquares: weights.reduce((sum, weight) => sum + weight * weight, 0),
  }
})
