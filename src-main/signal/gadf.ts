import { memoize } from './memoize.ts'

const scratch = memoize(4, (length: number) => ({
  cosines: new Float64Array(length),
  sines: new Float64Array(length),
}))

/**
 * The Gramian angular difference field, [n, n], as pyts gives it. The series is scaled to [−1, 1]
 * and read as cos φ; row i, column j holds sin(φᵢ − φⱼ). A constant series gives zeros.
 */
export function gadf(
  series: Float32Array,
  out: Float32Array = new Float32Array(series.length ** 2),
): Float32Array {
  const { length } = series
  if (out.length < length * length) {
    throw new RangeError(`The field of ${length} values does not fit in ${out.length}.`)
  }
  const { cosines, sines } = scratch(length)
  scaleToUnitRange(series, cosines)
  for (let index = 0; index < length; index++) {
    sines[index] = Math.sqrt(1 - cosines[index] * cosines[index])
  }
  for (let row = 0; row < length; row++) {
    const sine = sines[row]
    const cosine = cosines[row]
    const start = row * length
    for (let column = 0; column < length; column++) {
      out[start + column] = sine * cosines[column] - cosine * sines[column]
    }
  }
  return out
}

function scaleToUnitRange(series: Float32Array, out: Float64Array): void {
  let lowest = Infinity
  let highest = -Infinity
  for (let index = 0; index < series.length; index++) {
    if (series[index] < lowest) lowest = series[index]
    if (series[index] > highest) highest = series[index]
  }
  const range = highest - lowest || 1
  for (let index = 0; index < series.length; index++) {
    out[index] = (2 * (series[index] - lowest)) / range - 1
  }
}
