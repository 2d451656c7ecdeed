import { inverseFft, powerOfTwoAtLeast, powerOfTwoAtMost, realFft, SMALLEST_FFT } from './fft.ts'
import { memoize } from './memoize.ts'
import { readMirrored } from './mirror.ts'

/** Each edge of the band fades over this share of its width, so that an impact does not ring on. */
const SKIRT_SHARE = 0.1

/** After this many periods of the skirt's width, the filter's response is 60 dB down and more. */
const RINGING_PERIODS = 3

export interface Envelope {
  samples: Float32Array
  rateHz: number
}

/**
 * The magnitude of the band's analytic signal, in the samples' unit and without delay. Its rate is
 * the lowest power-of-two fraction of `rateHz` that is still twice the band's width, since parts
 * of the band beat at up to that width. `highHz` is capped at half the rate.
 */
export function envelope(
  samples: Float32Array,
  rateHz: number,
  { lowHz, highHz }: { lowHz: number; highHz: number },
): Envelope {
  const low = lowHz / rateHz
  const high = Math.min(0.5, highHz / rateHz)
  if (!(low >= 0 && low < high)) {
    throw new RangeError(`A record at ${rateHz} Hz has no band from ${lowHz} to ${highHz} Hz.`)
  }
  // The allowance keeps rounding from halving the factor where the band fits exactly.
  const decimation = powerOfTwoAtMost(0.5 / (high - low) + 1e-9)
  const magnitudes = new Float32Array(Math.ceil(samples.length / decimation))

  // Overlap-save: each block's margins take the filter's ringing, and are thrown away.
  const ringing = Math.min(samples.length, RINGING_PERIODS / (SKIRT_SHARE * (high - low)))
  const margin = Math.ceil(ringing / decimation)
  const wanted = Math.min(12 * margin, magnitudes.length + 2 * margin)
  const blockLength = powerOfTwoAtLeast(Math.max(SMALLEST_FFT, wanted))
  const forward = realFft(blockLength * decimation)
  const inverse = inverseFft(blockLength)
  const band = bandFilter(low, high, blockLength * decimation)

  const kept = blockLength - 2 * margin
  for (let start = 0; start < magnitudes.length; start += kept) {
    readMirrored(samples, (start - margin) * decimation, forward.input)
    shiftToBaseband(forward.run(), band, 2 / decimation, inverse.input)
    writeMagnitudes(inverse.run(), margin, magnitudes.subarray(start, start + kept))
  }
  return { samples: magnitudes, rateHz: rateHz / decimation }
}

interface BandFilter {
  firstBin: number
  gains: Float64Array
}

/** `low` and `high` are in cycles a sample. The skirts straddle them, but stop at 0 and Nyquist. */
const bandFilter = memoize(16, (low: number, high: number, size: number): BandFilter => {
  const skirt = SKIRT_SHARE * (high - low) * size
  const from = Math.max(0, low * size - skirt / 2)
  const to = Math.min(size / 2, high * size + skirt / 2)
  const firstBin = Math.ceil(from)
  const gains = Float64Array.from({ length: Math.floor(to) - firstBin + 1 }, (_, index) => {
    const inside = Math.min(firstBin + index - from, to - firstBin - index)
    return Math.sin((Math.PI / 2) * Math.min(1, inside / skirt)) ** 2
  })
  return { firstBin, gains }
})

/** Moving the band down to 0 Hz turns only the analytic signal's phase. */
function shiftToBaseband(
  bins: Float64Array,
  { firstBin, gains }: BandFilter,
  scale: number,
  out: Float64Array,
): void {
  for (let index = 0; index < gains.length; index++) {
    const gain = scale * gains[index]
    out[2 * index] = gain * bins[2 * (firstBin + index)]
    out[2 * index + 1] = gain * bins[2 * (firstBin + index) + 1]
  }
  out.fill(0, 2 * gains.length)
}

function writeMagnitudes(values: Float64Array, start: number, out: Float32Array): void {
  for (let index = 0; index < out.length; index++) {
    const real = values[2 * (start + index)]
    const imaginary = values[2 * (start + index) + 1]
    out[index] = Math.sqrt(real * real + imaginary * imaginary)
  }
}
