import { SCORE_BOUNDARIES } from '../../health/limits.ts'
import { clamp, mean, median } from '../../signal/statistics.ts'
import type { Boundaries, LevelScale } from './clustering.ts'
import { fuzzyCMeans } from './fuzzy-c-means.ts'

/** Multiples of the baseline. Healthy machines wander by less than this. */
export const CLEAR_RISE = SCORE_BOUNDARIES[0]

/**
 * For mild, moderate and fault: the rise from which a cluster counts as that level, the centre
 * that stands in when no cluster does, and how far clustering may move the level's boundary.
 * Without these, three clusters would call the worst of a slight rise a fault.
 */
const BANDS = [
  { from: CLEAR_RISE, usualCentre: 1.9, boundary: [CLEAR_RISE, CLEAR_RISE] },
  { from: SCORE_BOUNDARIES[1], usualCentre: 3.5, boundary: [2.2, 3] },
  { from: SCORE_BOUNDARIES[2], usualCentre: 7, boundary: [4.2, 6.5] },
]

/** Centres closer than this ratio are one population, cut up because three were asked for. */
const DISTINCT_RATIO = 1.25

/** Clusters, on a log scale, only the rises that stand clearly above the baseline. */
export function riseScale(rises: readonly number[]): LevelScale {
  const risen = rises.filter((rise) => rise > CLEAR_RISE)
  const quiet = rises.filter((rise) => rise <= CLEAR_RISE)
  const found = risen.length > 0 ? mergeClose(fuzzyCMeans(risen.map(Math.log), 3)) : []
  const centres = [
    quiet.length > 0 ? median(quiet) : 1,
    ...BANDS.map(({ from, usualCentre }, band) => {
      const upTo = BANDS[band + 1]?.from ?? Infinity
      const inBand = found.filter((centre) => centre > Math.log(from) && centre <= Math.log(upTo))
      return inBand.length > 0 ? Math.exp(mean(inBand)) : usualCentre
    }),
  ]
  const boundaries = BANDS.map(({ boundary: [lowest, highest] }, band) =>
    clamp(Math.sqrt(centres[band] * centres[band + 1]), lowest, highest),
  )
  const notes =
    risen.length === 0 ? ['Nothing rises clearly above the baseline, so there is one level.'] : []
  return { centres, boundaries: boundaries as Boundaries, notes }
}

function mergeClose(logCentres: number[]): number[] {
  const populations: number[][] = []
  for (const centre of logCentres) {
    const last = populations.at(-1)
    if (last && centre - last[0] < Math.log(DISTINCT_RATIO)) last.push(centre)
    else populations.push([centre])
  }
  return populations.map(mean)
}
