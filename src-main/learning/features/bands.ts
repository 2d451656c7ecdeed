import { powerOfTwoAtLeast, realFft } from '../../signal/fft.ts'
import { memoize } from '../../signal/memoize.ts'
import { clamp, mean } from '../../signal/statistics.ts'

export const BANDS = 208

/** Nothing above this share of the rate is used: anti-alias filters roll off there. */
export const USABLE_SHARE = 0.41

/** In lines. Below this lies what is left of the offset. */
const FIRST_EDGE = 1.5

/** The taper's share at each end. A Hann window would waste half of a short window's samples. */
const TAPER_SHARE = 0.125

/** For a window of `length` samples, in its lines: one line wide at first, and then ever wider. */
const bandEdges = memoize(8, (length: number) => {
  const lines = USABLE_SHARE * length - FIRST_EDGE
  const even = Math.min(lines, BANDS)
  return Float64Array.from(
    { length: BANDS + 1 },
    (_, band) => FIRST_EDGE + (even * band) / BANDS + (lines - even) * (band / BANDS) ** 1.5,
  )
})

/** How many independent lines each band averages, which sets how much it scatters. */
export const linesPerBand = memoize(8, (length: number) => {
  const edges = bandEdges(length)
  return Float64Array.from({ length: BANDS }, (_, band) =>
    Math.max(1, 0.9 * (edges[band + 1] - edges[band]) + 0.2),
  )
})

/** Changes of speed that a load may bring, as shares. */
const SPEED_CHANGES = [-0.03, -0.02, -0.01, 0.01, 0.02, 0.03]

/** The bands as they would be with every frequency lower by this share. */
function movedBands(bands: ArrayLike<number>, length: number, change: number): Float32Array {
  const edges = bandEdges(length)
  const moved = new Float32Array(BANDS)
  for (let band = 0; band < BANDS; band++) {
    const step = (change * edges[band]) / (edges[band + 1] - edges[band])
    const place = clamp(band + step, 0, BANDS - 1)
    const below = Math.floor(place)
    moved[band] = bands[below] + (bands[Math.ceil(place)] - bands[below]) * (place - below)
  }
  return moved
}

/** The mean square by which each band changes with such speeds. */
export function varianceWithSpeed(bands: ArrayLike<number>, length: number): Float64Array {
  const copies = SPEED_CHANGES.map((change) => movedBands(bands, length, change))
  return Float64Array.from({ length: BANDS }, (_, band) =>
    mean(copies.map((moved) => (moved[band] - bands[band]) ** 2)),
  )
}

const taperOf = memoize(8, (length: number) => {
  const weights = Float64Array.from({ length }, (_, at) => {
    const inside = Math.min(at + 0.5, length - at - 0.5) / (TAPER_SHARE * length)
    return Math.sin((Math.PI / 2) * Math.min(1, inside)) ** 2
  })
  return { weights, energy: weights.reduce((total, weight) => total + weight * weight, 0) }
})

/**
 * The log amplitude of each band, on a scale where white noise reads its RMS. The bands are those
 * of a window of `length` samples, even where `samples` is shorter.
 */
export function writeBands(
  samples: Float32Array,
  { mean, floor, length }: { mean: number; floor: number; length: number },
  out: Float32Array,
): void {
  const size = powerOfTwoAtLeast(length)
  const { input, run } = realFft(size)
  const { weights, energy } = taperOf(samples.length)
  for (let at = 0; at < samples.length; at++) input[at] = (samples[at] - mean) * weights[at]
  input.fill(0, samples.length)
  const bins = run()
  const edges = bandEdges(length)
  for (let band = 0; band < BANDS; band++) {
    // Bin k covers k ± 1/2, and counts by its overlap with the band.
    const from = (edges[band] * size) / length + 0.5
    const to = (edges[band + 1] * size) / length + 0.5
    let power = 0
    for (let bin = Math.floor(from); bin < to; bin++) {
      const overlap = Math.min(to, bin + 1) - Math.max(from, bin)
      power += overlap * (bins[2 * bin] * bins[2 * bin] + bins[2 * bin + 1] * bins[2 * bin + 1])
    }
    out[band] = 0.5 * Math.log(power / ((to - from) * energy) + floor)
  }
}
