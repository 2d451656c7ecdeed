import { figure } from '../../src-main/api/constants.ts'
import type { Clustering } from '../api/types.ts'
import { clamp } from '../charts/scale.ts'

type Boundaries = Clustering['boundaries']

/** The least ratio between neighbours, which rounding to three digits cannot close. */
const LEAST_RATIO = 1.02

/** Moves one boundary to a round number, as far towards `value` as its neighbours allow. */
export function withBoundary(boundaries: Boundaries, index: number, value: number): Boundaries {
  const least = (boundaries[index - 1] ?? boundaries[0] / 1000) * LEAST_RATIO
  const most = (boundaries[index + 1] ?? Infinity) / LEAST_RATIO
  return boundaries.with(index, Number(figure(clamp(value, [least, most])))) as Boundaries
}

/** Heights on the screen, from the lowest boundary up, raised until they are `gap` apart. */
export const spreadOut = (tops: number[], gap: number) =>
  tops.map((_, index) =>
    Math.min(...tops.slice(0, index + 1).map((top, below) => top - (index - below) * gap)),
  )
