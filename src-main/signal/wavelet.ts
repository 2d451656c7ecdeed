import { inverseFft, powerOfTwoAtLeast, realFft, SMALLEST_FFT } from './fft.ts'

/** Radians that the Morlet wavelet turns in one standard deviation of its Gaussian. */
export const MORLET_TURN = 6

/** The Gaussian is cut at this many standard deviations, in time and in frequency. */
const REACH = 3.5

export interface WaveletMap {
  /** [rows, columns], lowest frequency first. A sine reads its own amplitude in its row. */
  magnitudes: Float32Array
  /** Evenly spaced on a log scale. */
  frequenciesHz: number[]
}

/**
 * The magnitude of the continuous wavelet transform with a complex Morlet wavelet. Each column
 * keeps the highest value of its stretch of time, so that a lone impact survives. The rows default
 * to the six octaves below 0.41 of the rate. The record is transformed whole, about its mean.
 */
export function waveletMap(
  samples: Float32Array,
  rateHz: number,
  options: { rows: number; columns: number; lowHz?: number; highHz?: number },
): WaveletMap {
  const { rows, columns, highHz = 0.41 * rateHz, lowHz = highHz / 64 } = options
  if (!(lowHz > 0 && lowHz <= highHz && highHz <= rateHz / 2)) {
    throw new RangeError(`A record at ${rateHz} Hz has no band from ${lowHz} to ${highHz} Hz.`)
  }
  const frequenciesHz = Array.from(
    { length: rows },
    (_, row) => lowHz * (highHz / lowHz) ** (row / Math.max(1, rows - 1)),
  )
  // Zeros keep the longest wavelet from wrapping round the ends.
  const tail = Math.min(samples.length, (REACH * MORLET_TURN * rateHz) / (2 * Math.PI * lowHz))
  const size = powerOfTwoAtLeast(Math.max(SMALLEST_FFT, samples.length + tail))
  const { input, run } = realFft(size)
  const mean = samples.reduce((total, value) => total + value, 0) / samples.length
  for (let at = 0; at < samples.length; at++) input[at] = samples[at] - mean
  input.fill(0, samples.length)
  const bins = run()

  const magnitudes = new Float32Array(rows * columns)
  const filled = samples.length / size
  frequenciesHz.forEach((hz, row) => {
    const values = filterRow(bins, size, (hz / rateHz) * size, columns / filled)
    keepPeaks(values, filled, magnitudes.subarray(row * columns, (row + 1) * columns))
  })
  return { magnitudes, frequenciesHz }
}

/** One row's complex values, at no more points than its narrow band needs, or `leastPoints`. */
function filterRow(bins: Float64Array, size: number, centre: number, leastPoints: number) {
  const width = centre / MORLET_TURN
  const first = Math.max(1, Math.ceil(centre - REACH * width))
  const last = Math.min(size / 2, Math.floor(centre + REACH * width))
  const wanted = Math.max(SMALLEST_FFT, last - first + 1, Math.min(size, leastPoints))
  const points = powerOfTwoAtLeast(wanted)
  const { input, run } = inverseFft(points)
  input.fill(0)
  for (let bin = first; bin <= last; bin++) {
    const distance = (bin - centre) / width
    const gain = ((2 * points) / size) * Math.exp(-0.5 * distance * distance)
    input[2 * (bin - first)] = gain * bins[2 * bin]
    input[2 * (bin - first) + 1] = gain * bins[2 * bin + 1]
  }
  return run()
}

/** The record takes up the first `filled` share of `values`. */
function keepPeaks(values: Float64Array, filled: number, out: Float32Array): void {
  const step = ((values.length / 2) * filled) / out.length
  for (let column = 0; column < out.length; column++) {
    const start = Math.floor(column * step)
    const end = Math.max(start + 1, Math.floor((column + 1) * step))
    let highest = 0
    for (let at = 2 * start; at < 2 * end; at += 2) {
      const power = values[at] * values[at] + values[at + 1] * values[at + 1]
      if (power > highest) highest = power
    }
    out[column] = Math.sqrt(highest)
  }
}
