import { powerOfTwoAtLeast, powerOfTwoAtMost, SMALLEST_FFT } from './fft.ts'
import { hann } from './hann.ts'
import { covering, halfOverlapping, welch } from './welch.ts'

/** Under a Hann window a sine between two bins reads 15% low; with four bins a line, 1% at most. */
const BINS_PER_LINE = 4

export interface AmplitudeSpectrum {
  stepHz: number
  /** Line k lies at k × `stepHz`. Peak values in the samples' unit: a sine reads its amplitude. */
  amplitudes: Float32Array
  /** How many segments were averaged. */
  averages: number
}

/**
 * Welch's estimate with a Hann window, half overlap and each segment's mean removed:
 * [segment/2 + 1] one-sided bins that sum to the mean square. `segment` is a power of two. A
 * shorter record is windowed whole and zero padded.
 */
export function powerSpectrum(
  samples: Float32Array,
  { segment }: { segment: number },
): Float32Array {
  const segments = halfOverlapping(samples.length, segment)
  return new Float32Array(welch(samples, segments, { size: segment, remove: 'mean' }))
}

/**
 * The finest spectrum of at most `maxLines` lines from 0 Hz to half the rate. Each line holds the
 * highest value within its own width, so it is for reading peaks: sum `powerSpectrum` for energy.
 */
export function amplitudeSpectrum(
  samples: Float32Array,
  rateHz: number,
  { maxLines = 4096 }: { maxLines?: number } = {},
): AmplitudeSpectrum {
  const finest = Math.min(2 * powerOfTwoAtMost(maxLines), powerOfTwoAtLeast(samples.length))
  const segment = Math.max(SMALLEST_FFT / 2, finest)
  const segments = covering(samples.length, segment)
  const size = segment * BINS_PER_LINE
  const power = welch(samples, segments, { size, remove: 'mean' })

  const window = hann(Math.max(1, segments.length))
  const toSquaredAmplitude = (2 * size * window.sumOfSquares) / window.sum ** 2
  const amplitudes = new Float32Array(segment / 2)
  for (let line = 0; line < amplitudes.length; line++) {
    amplitudes[line] = Math.sqrt(toSquaredAmplitude * highestInLine(power, line))
  }
  return { stepHz: rateHz / segment, amplitudes, averages: segments.count }
}

function highestInLine(power: Float64Array, line: number): number {
  const end = (line + 0.5) * BINS_PER_LINE
  let highest = 0
  for (let bin = Math.max(0, end - BINS_PER_LINE); bin < end; bin++) {
    highest = Math.max(highest, power[bin])
  }
  return highest
}
