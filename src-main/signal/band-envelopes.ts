import { inverseFft, powerOfTwoAtLeast, realFft, SMALLEST_FFT } from './fft.ts'
import { moments } from './moments.ts'
import { middleOf } from './statistics.ts'

export type BandHz = [low: number, high: number]

/** The record fades in and out over this share of its length, so that strong tones do not leak. */
const FADE_SHARE = 0.02

/**
 * No bin keeps more than this share of its band's noise power. A few gear or drive tones then
 * cannot drown the impacts, while the many lines of exactly periodic impacts still add up.
 */
const TONE_SHARE = 0.01
/** Noise alone seldom reaches this multiple of its mean power, so a short record is left alone. */
const NOISE_PEAK = 6
/** Nor is a tone cut by more than 20 dB, which would leave only its leakage. */
const DEEPEST_CUT = 0.01
/** The bins this near are cut alike. A tone that lost only its top would no longer be steady. */
const TONE_BINS = 12
/** The noise's median is taken from about this many bins. */
const NOISE_BINS = 512

/** What is left of a cut tone gathers at the record's ends, where it would pass for impacts. */
const KURTOSIS_MARGIN = 0.15

/** A band this far below the whole record holds only rounding, which follows the strong tones. */
const EMPTY_SHARE = 1e-5

export interface BandEnvelope {
  bandHz: BandHz
  /** The envelope over its own mean, so that a line's amplitude is a depth of modulation. */
  samples: Float32Array
  rateHz: number
  /** 0 for Gaussian noise, down to −1 for steady tones, and above 0 for impacts. */
  spectralKurtosis: number
}

/**
 * The envelopes of many bands from one transform, with steady tones held down. Each is good up to
 * `maxHz`. Where one band is wanted as it was recorded, use `envelope`.
 */
export function bandEnvelopes(
  samples: Float32Array,
  rateHz: number,
  { bands, maxHz }: { bands: BandHz[]; maxHz: number },
): BandEnvelope[] {
  const size = powerOfTwoAtLeast(Math.max(SMALLEST_FFT, samples.length))
  const { mean: offset, rms } = moments(samples)
  const bins = fadedBins(samples, offset, size)
  const binOf = (hz: number) => Math.round((hz * size) / rateHz)
  return bands.flatMap((bandHz) => {
    const band = bins.subarray(2 * binOf(bandHz[0]), 2 * binOf(bandHz[1]))
    // Parts of the band beat at up to its width, and that must not fold back below `maxHz`.
    const length = powerOfTwoAtLeast(Math.max(band.length / 2 + binOf(maxHz), binOf(4 * maxHz), 4))
    const inverse = inverseFft(length)
    inverse.input.fill(0)
    holdTonesDown(band, inverse.input)

    const filled = (length * samples.length) / size
    const [from, to] = [FADE_SHARE, 1 - FADE_SHARE].map((share) => 2 * Math.round(share * filled))
    const pooled = Math.max(1, Math.floor(length / binOf(8 * maxHz)))
    const { mean, ...shape } = magnitudes(inverse.run().subarray(from, to), pooled)
    const level = (2 * mean * length) / size
    if (!(level > EMPTY_SHARE * rms)) return []
    const envelopeHz = (rateHz * length) / size / pooled
    return [{ bandHz, ...shape, rateHz: envelopeHz }]
  })
}

function fadedBins(samples: Float32Array, mean: number, size: number): Float64Array {
  const { input, run } = realFft(size)
  for (let index = 0; index < samples.length; index++) input[index] = samples[index] - mean
  input.fill(0, samples.length)
  const fade = Math.floor(FADE_SHARE * samples.length)
  for (let index = 0; index < fade; index++) {
    const gain = Math.sin(((Math.PI / 2) * index) / fade) ** 2
    input[index] *= gain
    input[samples.length - 1 - index] *= gain
  }
  return run()
}

function holdTonesDown(band: Float64Array, out: Float64Array): void {
  const count = band.length / 2
  const powerOf = (bin: number) => band[2 * bin] ** 2 + band[2 * bin + 1] ** 2
  const picks = Math.min(count, NOISE_BINS)
  const picked = new Float64Array(picks)
  for (let pick = 0; pick < picks; pick++)
    picked[pick] = powerOf(Math.floor((pick * count) / picks))
  const noise = middleOf(picked) / Math.LN2
  let highest = 0
  for (let bin = 0; bin < count; bin++) highest = Math.max(highest, powerOf(bin))
  const ceiling = Math.max(noise * Math.max(NOISE_PEAK, TONE_SHARE * count), DEEPEST_CUT * highest)
  const gains = new Float32Array(count).fill(1)
  for (let bin = 0; bin < count; bin++) {
    if (powerOf(bin) <= ceiling) continue
    const gain = Math.sqrt(ceiling / powerOf(bin))
    const end = Math.min(count - 1, bin + TONE_BINS)
    for (let near = Math.max(0, bin - TONE_BINS); near <= end; near++) {
      gains[near] = Math.min(gains[near], gain)
    }
  }
  for (let at = 0; at < band.length; at++) out[at] = gains[at >> 1] * band[at]
}

/** Of complex `values`, averaged in runs of `pooled`. */
function magnitudes(values: Float64Array, pooled: number) {
  const sums = new Float64Array(Math.floor(values.length / 2 / pooled))
  let total = 0
  for (let run = 0, at = 0; run < sums.length; run++) {
    for (let step = 0; step < pooled; step++, at += 2) {
      sums[run] += Math.sqrt(values[at] * values[at] + values[at + 1] * values[at + 1])
    }
    total += sums[run]
  }
  const samples = new Float32Array(sums.length)
  for (let run = 0; run < sums.length; run++) samples[run] = (sums[run] * sums.length) / total
  return { samples, mean: total / (sums.length * pooled), spectralKurtosis: kurtosisOf(values) }
}

function kurtosisOf(values: Float64Array): number {
  const margin = 2 * Math.floor((KURTOSIS_MARGIN * values.length) / 2)
  let squares = 0
  let fourthPowers = 0
  for (let at = margin; at < values.length - margin; at += 2) {
    const square = values[at] * values[at] + values[at + 1] * values[at + 1]
    squares += square
    fourthPowers += square * square
  }
  return squares > 0 ? ((values.length / 2 - margin) * fourthPowers) / squares ** 2 - 2 : 0
}
