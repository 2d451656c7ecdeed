import { BANDS, linesPerBand, varianceWithSpeed } from '../features/bands.ts'
import type { Row } from '../features/rows.ts'
import { bandsOf } from '../features/view-parts.ts'
import { indexOfLargest, largest, range } from '../../signal/statistics.ts'

/**
 * How a window differs from the nearest thing in training. `same`: by chance, or by added noise.
 * `moved`: its lines have moved, as with speed. `shifted`: whole stretches of its spectrum are
 * louder or quieter, as with load, another mounting or another bearing.
 */
export const SITUATIONS = ['same', 'moved', 'shifted'] as const
export type Situation = (typeof SITUATIONS)[number]

/** Standard deviations of a log amplitude: band by band, and in step over many bands. */
export interface Drift {
  rough: number
  smooth: number
  /** How many times the variance that a change of speed brings is added. */
  speed: number
}

/** 0.1 is about 1 dB. */
const DRIFTS: Record<Situation, Drift> = {
  same: { rough: 0.1, smooth: 0.1, speed: 0 },
  moved: { rough: 0.15, smooth: 0, speed: 0.7 },
  shifted: { rough: 0.2, smooth: 0.3, speed: 0 },
}

/** In log likelihood, a sensor. Judging by shape discards the level, so it needs a clear case. */
const SHIFT_DOUBT = 15

/** Smooth drift's correlation between neighbouring bands: it fades over a quarter of them. */
export const SMOOTHNESS = Math.exp(-4 / BANDS)

/** The mean of some like windows in training. For each sensor; null where it was absent. */
export type Reference = ({ bands: number[]; logRms: number } | null)[]

/** The signal-to-noise ratios that are tried. */
const SNRS_DB = [Infinity, 21, 15, 10, 5, 0, -4, -8]

export interface Recognised {
  situation: Situation
  /** For each sensor. Infinite where no noise shows. */
  snrsDb: number[]
}

/** Gives the likeliest situation of a row. `lengths` are the sensors' windows, in samples. */
export function recogniser(references: Reference[], lengths: number[]): (row: Row) => Recognised {
  const hypotheses = SITUATIONS.flatMap((situation) =>
    references.map((reference) => ({
      situation,
      bySensor: reference.map(
        (own, sensor) =>
          own &&
          (situation === 'same' ? SNRS_DB : [Infinity]).map((snrDb) =>
            likelihood(own, snrDb, DRIFTS[situation], lengths[sensor]),
          ),
      ),
    })),
  )
  return (row) => {
    const bands = row.map((features) => features && bandsOf(features))
    let best = { total: -Infinity, situation: 'same' as Situation, fits: [] as number[][] }
    for (const { situation, bySensor } of hypotheses) {
      const fits = bands.map((own, sensor) =>
        own ? (bySensor[sensor]?.map((fit) => fit(own)) ?? [UNKNOWN_FIT]) : [0],
      )
      const prior = situation === 'shifted' ? -SHIFT_DOUBT * bands.filter(Boolean).length : 0
      const total = fits.reduce((sum, own) => sum + largest(own), prior)
      if (total > best.total) best = { total, situation, fits }
    }
    const snrsDb = range(row.length).map((at) => SNRS_DB[indexOfLargest(best.fits[at] ?? [0])])
    return { situation: best.situation, snrsDb }
  }
}

/** Where a reference lacks a sensor: the fit of bands that each lie one unit off, with that spread. */
const UNKNOWN_FIT = -BANDS / 2

/** The log likelihood of a window's bands. A Kalman filter follows the smooth drift along them. */
function likelihood(
  { bands, logRms }: NonNullable<Reference[number]>,
  snrDb: number,
  { rough, smooth, speed }: Drift,
  length: number,
) {
  const lines = linesPerBand(length)
  const moving = speed > 0 ? varianceWithSpeed(bands, length) : new Float64Array(BANDS)
  const noise = Math.exp(2 * logRms) * 10 ** (-snrDb / 10)
  const [expected, gains, precisions] = range(3).map(() => new Float64Array(BANDS))
  let [constant, doubt] = [0, smooth ** 2]
  for (let band = 0; band < BANDS; band++) {
    // The mean and the variance of the logarithm of a mean of so many noisy lines.
    const power = Math.exp(2 * bands[band]) + noise * Math.exp(-0.55 / lines[band])
    const variance = doubt + rough ** 2 + speed * moving[band] + 0.25 / (lines[band] - 0.39)
    expected[band] = 0.5 * Math.log(power)
    gains[band] = doubt / variance
    precisions[band] = 1 / variance
    constant += Math.log(variance)
    doubt = SMOOTHNESS ** 2 * doubt * (1 - gains[band]) + (1 - SMOOTHNESS ** 2) * smooth ** 2
  }
  return (seen: Float32Array): number => {
    let drift = 0
    let squares = constant
    for (let band = 0; band < BANDS; band++) {
      const surprise = seen[band] - expected[band] - drift
      squares += surprise * surprise * precisions[band]
      drift = SMOOTHNESS * (drift + gains[band] * surprise)
    }
    return -squares / 2
  }
}
