import { inverseFft, powerOfTwoAtLeast, realFft, SMALLEST_FFT } from './fft.ts'
import { readMirrored } from './mirror.ts'

/**
 * The record with each frequency multiplied by `gain` and turned by `lagRadians`, and no offset. It is
 * transformed whole, mirrored at both ends for the `ringSeconds` that the filter takes to die away.
 */
export function filtered(
  samples: Float32Array,
  rateHz: number,
  filter: { gain: (hz: number) => number; lagRadians?: number; ringSeconds: number },
): Float32Array {
  const { gain, lagRadians = 0, ringSeconds } = filter
  const least = Math.min(samples.length, Math.ceil(ringSeconds * rateHz))
  const size = powerOfTwoAtLeast(Math.max(SMALLEST_FFT, samples.length + 2 * least))
  const margin = (size - samples.length) >> 1
  const [forward, inverse] = [realFft(size), inverseFft(size)]
  readMirrored(samples, -margin, forward.input)
  const bins = forward.run()

  // The positive frequencies, doubled, have the signal as their real part.
  inverse.input.fill(0)
  for (let bin = 1; bin <= size / 2; bin++) {
    const factor = (bin < size / 2 ? 2 : 1) * gain((bin * rateHz) / size)
    inverse.input[2 * bin] = factor * bins[2 * bin]
    inverse.input[2 * bin + 1] = factor * bins[2 * bin + 1]
  }
  const values = inverse.run()
  const [cosine, sine] = [Math.cos(lagRadians), Math.sin(lagRadians)]
  return samples.map(
    (_, index) => cosine * values[2 * (margin + index)] + sine * values[2 * (margin + index) + 1],
  )
}
