import { filtered } from './filter.ts'

/** The high-pass has died away after this many periods of its corner. */
const RINGING_PERIODS = 4

/** 1 from `lowHz` up, fading to 0 at half of it, so that the filter does not ring on. */
export function highPass(hz: number, lowHz: number): number {
  if (hz >= lowHz) return 1
  return hz <= lowHz / 2 ? 0 : Math.cos((Math.PI * hz) / lowHz) ** 2
}

/**
 * The integral over time of what lies above `lowHz`, taken `times` times; −1 differentiates. An
 * offset changes nothing. Within a period of `lowHz` from either end the result is less exact.
 */
export function integrated(
  samples: Float32Array,
  rateHz: number,
  { times, lowHz }: { times: number; lowHz: number },
): Float32Array {
  // A running sum reads this much too high towards half the rate, and a difference as much too low.
  const excess = (hz: number) => (Math.PI * hz) / rateHz / Math.sin((Math.PI * hz) / rateHz)
  if (times < 0) return filtered(differences(samples, rateHz), rateHz, excess, 64 / rateHz)

  let result = samples
  for (let left = times; left > 0; left--) {
    // The drift goes after each sum, but only the last has the corner, which keeps it as stated.
    const cornerHz = left === 1 ? lowHz : lowHz / 2
    const gain = (hz: number) => highPass(hz, cornerHz) / excess(hz)
    result = filtered(runningSum(result, rateHz), rateHz, gain, RINGING_PERIODS / cornerHz)
  }
  return result
}

/** Summing before mirroring leaves no step at the ends. */
function runningSum(samples: Float32Array, rateHz: number): Float32Array {
  const offset = taperedMean(samples)
  let sum = 0
  return samples.map((value) => (sum += value - offset) / rateHz)
}

/** Unlike the plain mean, it is not moved by the part of a cycle that a record ends with. */
function taperedMean(samples: Float32Array): number {
  let [sum, weights] = [0, 0]
  for (let index = 0; index < samples.length; index++) {
    const weight = ((index + 0.5) * (samples.length - index - 0.5)) ** 2
    sum += weight * samples[index]
    weights += weight
  }
  return sum / weights
}

function differences(samples: Float32Array, rateHz: number): Float32Array {
  if (samples.length < 2) return new Float32Array(samples.length)
  return samples.map((_, index) => (samples[index || 1] - samples[(index || 1) - 1]) * rateHz)
}
