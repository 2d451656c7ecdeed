import { clamp, quantile, range } from '../../signal/statistics.ts'
import { PARTS } from './window-features.ts'

/** Rises from −1 to 1 as its feature passes through `centre` ± `halfWidth`. */
type Ramp = [centre: number, halfWidth: number]

/**
 * A network is slow to learn a sharp threshold on a plain number, or fine differences among quiet
 * records when a few loud ones set the scale. So one sensor's levels reach it as rows of ramps.
 */
export interface Ramps {
  rms: Ramp[]
  /** [bands][ramps] */
  bands: Ramp[][]
}

export interface Seen {
  features: Float32Array
  label: number
}

const EVEN_RAMPS = 16

/** In log units: 0.2%, 1% and 5% of the RMS. */
const CUT_HALF_WIDTHS = [0.002, 0.01, 0.05]

const LINES_PER_BAND = 4
const BANDS = (PARTS.spectrum[1] - PARTS.spectrum[0]) / LINES_PER_BAND
const RAMPS_PER_BAND = 8

/** The bands are many and noisy; this keeps them from drowning the RMS. */
const BAND_WEIGHT = 0.5

/**
 * The RMS gets ramps spread evenly, and steep ones wherever it best divides two of the `ordered`
 * classes, of which conditions have none. Each band gets one for each eighth of the data.
 */
export function fitRamps(seen: Seen[], ordered: number): Ramps {
  const valuesOf = (read: (features: Float32Array) => number) =>
    seen.length > 0 ? seen.map(({ features }) => read(features)) : [0]
  const logRms = valuesOf((features) => features[0])
  const [lowest, highest] = [quantile(logRms, 0), quantile(logRms, 1)]
  const even = rampsBetween(EVEN_RAMPS, (share) => lowest + share * (highest - lowest))
  const steep = range(Math.max(0, ordered - 1)).flatMap((label) => {
    const { logRms: cut } = bestCut(seen, label)
    return CUT_HALF_WIDTHS.map((halfWidth): Ramp => [cut, halfWidth])
  })
  const bands = range(BANDS).map((band) => {
    const sorted = Float64Array.from(valuesOf((features) => bandLevel(features, band))).sort()
    return rampsBetween(RAMPS_PER_BAND, (share) => sorted[Math.round(share * (sorted.length - 1))])
  })
  return { rms: [...even, ...steep], bands }
}

function rampsBetween(count: number, edgeAt: (share: number) => number): Ramp[] {
  return range(count).map((at) => {
    const [from, to] = [edgeAt(at / count), edgeAt((at + 1) / count)]
    return [(from + to) / 2, Math.max((to - from) / 2, 0.005)]
  })
}

/** The log RMS that best parts the classes up to `label` from those above, and how many it misplaces. */
export function bestCut(seen: Seen[], label: number) {
  const sorted = seen.toSorted((a, b) => a.features[0] - b.features[0])
  const best = { logRms: 0, misplaced: Infinity }
  let misplaced = sorted.filter((one) => one.label <= label).length
  for (let at = 0; at < sorted.length - 1; at++) {
    misplaced += sorted[at].label <= label ? -1 : 1
    if (misplaced >= best.misplaced) continue
    best.misplaced = misplaced
    best.logRms = (sorted[at].features[0] + sorted[at + 1].features[0]) / 2
  }
  return best
}

/** The log amplitude of a few neighbouring lines together. */
function bandLevel(features: Float32Array, band: number): number {
  const start = PARTS.spectrum[0] + band * LINES_PER_BAND
  let power = 0
  for (let at = start; at < start + LINES_PER_BAND; at++) power += Math.exp(2 * features[at])
  return 0.5 * Math.log(power)
}

export const rampCount = ({ rms }: Ramps) => rms.length + BANDS * RAMPS_PER_BAND

export function writeRamps(features: Float32Array, ramps: Ramps, out: Float32Array): void {
  let at = 0
  const write = (value: number, row: Ramp[], weight: number) => {
    for (const ramp of row) out[at++] = weight * clamp((value - ramp[0]) / ramp[1], -1, 1)
  }
  write(features[0], ramps.rms, 1)
  ramps.bands.forEach((row, band) => write(bandLevel(features, band), row, BAND_WEIGHT))
}
