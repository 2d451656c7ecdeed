export interface Moments {
  mean: number
  /** About the mean. */
  rms: number
  /** The largest distance from the mean. */
  peak: number
  /** 3 for Gaussian noise, 1.5 for a sine, and 0 for a constant. */
  kurtosis: number
}

export function moments(samples: Float32Array): Moments {
  const count = samples.length
  if (count === 0) return { mean: 0, rms: 0, peak: 0, kurtosis: 0 }

  // Summing distances from the first sample makes a constant's mean exact, and so its RMS zero.
  const first = samples[0]
  let sum = 0
  for (let index = 0; index < count; index++) sum += samples[index] - first
  const mean = first + sum / count

  let squares = 0
  let fourthPowers = 0
  let largestSquare = 0
  for (let index = 0; index < count; index++) {
    const distance = samples[index] - mean
    const square = distance * distance
    squares += square
    fourthPowers += square * square
    if (square > largestSquare) largestSquare = square
  }
  return {
    mean,
    rms: Math.sqrt(squares / count),
    peak: Math.sqrt(largestSquare),
    kurtosis: squares === 0 ? 0 : (count * fourthPowers) / squares ** 2,
  }
}
