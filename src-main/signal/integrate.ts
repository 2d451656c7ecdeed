import { filtered } from './filter.ts'

/** The high-pass has died away after this many periods of its corner. */
const RINGING_PERIODS = 4

/** 1 from `lowHz` up, fading to 0 at half of it, so that the filter does not ring on. */
export function highPass(hz: number, lowHz: number): number {
  if (hz >= lowHz) return 1
  return hz <= lowHz / 2 ? 0 : Math.cos((Math.PI * hz) / lowHz) ** 2
}

/** Within this many periods of the corner from either end, an integral depends on what was not recorded. */
export const unsettledPeriods = (times: number) => times + 1

/**
 * The integral over time of what lies above `lowHz`, taken `times` times. An offset changes
 * nothing. Its `unsettledPeriods` are not to be used.
 */
export function integrated(
  samples: Float32Array,
  rateHz: number,
  { times, lowHz }: { times: number; lowHz: number },
): Float32Array {
  return filtered(faded(samples, rateHz / lowHz), rateHz, {
    gain: (hz) => highPass(hz, lowHz) / (2 * Math.PI * hz) ** times,
    lagRadians: (times * Math.PI) / 2,
    ringSeconds: RINGING_PERIODS / lowHz,
  })
}

/** An abrupt end holds low frequencies, which integration would swell. */
function faded(samples: Float32Array, fadeSamples: number): Float32Array {
  const weights = samples.map((_, index) => {
    const inside = Math.min(index + 0.5, samples.length - index - 0.5)
    return inside >= fadeSamples ? 1 : Math.sin((Math.PI * inside) / (2 * fadeSamples)) ** 2
  })
  let [sum, totalWeight] = [0, 0]
  for (let index = 0; index < samples.length; index++) {
    sum += weights[index] * samples[index]
    totalWeight += weights[index]
  }
  return samples.map((value, index) => (value - sum / totalWeight) * weights[index])
}

/** The rate of change, half a sample late. */
export function differentiated(samples: Float32Array, rateHz: number): Float32Array {
  if (samples.length < 2) return new Float32Array(samples.length)
  const slopes = samples.map(
    (_, index) => (samples[index || 1] - samples[(index || 1) - 1]) * rateHz,
  )
  // A difference reads this much too low towards half the rate.
  const gain = (hz: number) => (Math.PI * hz) / rateHz / Math.sin((Math.PI * hz) / rateHz)
  return filtered(slopes, rateHz, { gain, ringSeconds: 64 / rateHz })
}
