import { powerOfTwoAtLeast, SMALLEST_FFT } from './fft.ts'
import { hann } from './hann.ts'
import { middleOf } from './statistics.ts'
import { covering, welch } from './welch.ts'

/** The floor's median takes in at least this many independent lines, and this many bins at most. */
const FEWEST_FLOOR_LINES = 32
const MOST_FLOOR_BINS = 128

/** Rounding makes lines of its own, 100 dB and more below the whole record. */
const DYNAMIC_RANGE = 1e-10

/** Beyond this many averages, the floor's own unevenness matters more than its scatter. */
const MOST_AVERAGES = 8

/** A line's top is never this many times its highest bin. */
const HIGHEST_SUMMIT = 2

export interface Line {
  hz: number
  /** The peak value above the floor, in the samples' unit. */
  amplitude: number
  /** Noise alone stands this high at a given frequency with a chance of at most about e^−prominence. */
  prominence: number
}

/** A spectrum for asking whether there is a line at a frequency. */
export interface LineSpectrum {
  /** One over the segment's duration. */
  resolutionHz: number
  maxHz: number
  /** The highest point within `reachHz` of `hz`. */
  lineAt(hz: number, reachHz?: number): Line
  /** Every local maximum in the span that has this prominence. */
  peaks(fromHz: number, toHz: number, prominence: number): Line[]
  /** The median squared amplitude in the span, which a few lines do not move. */
  medianPower(fromHz: number, toHz: number): number
  /** The mean square of all that lies in the span. */
  powerIn(fromHz: number, toHz: number): number
}

export interface LineOptions {
  segmentSeconds: number
  /** The width over which the floor is taken. */
  floorHz: number
  /** The fewest bins to one step of resolution. */
  padding: number
}

export function lineSpectrum(
  samples: Float32Array,
  rateHz: number,
  { segmentSeconds, floorHz, padding }: LineOptions,
): LineSpectrum {
  const segments = covering(samples.length, Math.max(2, Math.round(segmentSeconds * rateHz)))
  const size = powerOfTwoAtLeast(Math.max(SMALLEST_FFT, padding * segments.length))
  const power = welch(samples, segments, { size, remove: 'line' })
  const window = hann(Math.max(1, segments.length))
  const toSquaredAmplitude = (2 * size * window.sumOfSquares) / window.sum ** 2
  const stepHz = rateHz / size
  const resolutionHz = rateHz / segments.length
  const last = power.length - 1
  const binOf = (hz: number) => Math.min(last, Math.max(0, Math.round(hz / stepHz)))

  // Hann segments that overlap by half are all but independent.
  const averages = 1 + (1.8 * (samples.length - segments.length)) / segments.length
  const weight = Math.min(averages, MOST_AVERAGES)
  const medianOverMean = (1 - 1 / (9 * averages)) ** 3
  const lowest = DYNAMIC_RANGE * sumOf(power, 0, last) + Number.MIN_VALUE
  const block = Math.ceil(Math.max(floorHz, FEWEST_FLOOR_LINES * resolutionHz) / stepHz / 4)
  const floors: number[] = []

  function floorAt(bin: number): number {
    const index = Math.round(bin / block)
    floors[index] ??= medianOf(power, (index - 2) * block, (index + 2) * block) / medianOverMean
    return Math.max(lowest, floors[index])
  }

  const isPeak = (bin: number) => power[bin] > power[bin - 1] && power[bin] >= power[bin + 1]

  function lineOf(bin: number): Line {
    const { offset, height } = isPeak(bin) ? summit(power, bin) : { offset: 0, height: power[bin] }
    const floor = floorAt(bin)
    const ratio = Math.max(1, height / floor)
    // The tail of a gamma distribution; with one segment it is the ratio itself.
    return {
      hz: (bin + offset) * stepHz,
      amplitude: Math.sqrt(toSquaredAmplitude * floor * (ratio - 1)),
      prominence: weight * (ratio - 1) - (weight - 1) * Math.log(ratio),
    }
  }

  return {
    resolutionHz,
    maxHz: rateHz / 2,
    lineAt(hz, reachHz = 0) {
      if (!(hz > 0 && hz < rateHz / 2)) return { hz, amplitude: 0, prominence: 0 }
      let best = binOf(hz - reachHz)
      for (let bin = best + 1, end = binOf(hz + reachHz); bin <= end; bin++) {
        if (power[bin] > power[best]) best = bin
      }
      return lineOf(best)
    },
    peaks(fromHz, toHz, prominence) {
      const found: Line[] = []
      for (let bin = binOf(fromHz), end = binOf(toHz); bin <= end; bin++) {
        if (!isPeak(bin) || HIGHEST_SUMMIT * power[bin] * weight < prominence * floorAt(bin))
          continue
        const line = lineOf(bin)
        if (line.prominence >= prominence) found.push(line)
      }
      return found
    },
    medianPower: (fromHz, toHz) =>
      (toSquaredAmplitude * medianOf(power, binOf(fromHz), binOf(toHz))) / medianOverMean,
    powerIn: (fromHz, toHz) => sumOf(power, binOf(fromHz), binOf(toHz)),
  }
}

function sumOf(values: Float64Array, from: number, to: number): number {
  let sum = 0
  for (let at = from; at <= to; at++) sum += values[at]
  return sum
}

function medianOf(values: Float64Array, from: number, to: number): number {
  const span = values.subarray(Math.max(0, from), to + 1)
  const picked = new Float64Array(Math.min(span.length, MOST_FLOOR_BINS))
  for (let pick = 0; pick < picked.length; pick++) {
    picked[pick] = span[Math.floor((pick * span.length) / picked.length)]
  }
  return middleOf(picked)
}

/** The top of the parabola through a peak's logarithms. `offset` is in bins. */
function summit(power: Float64Array, bin: number): { offset: number; height: number } {
  // No line is narrower than the window's own, so a steeper flank is a null and says nothing.
  const flank = (at: number) => Math.log(Math.max(power[at] / power[bin], 0.01))
  const [before, after] = [flank(bin - 1), flank(bin + 1)]
  const offset = (before - after) / (2 * (before + after))
  return { offset, height: power[bin] * Math.exp(((after - before) * offset) / 4) }
}
