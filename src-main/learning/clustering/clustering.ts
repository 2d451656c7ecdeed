import type { Boundaries } from '../../health/reading.ts'
import type { ClusterMethod, Level, Unit } from '../../vocabulary.ts'
import { memberships } from './fuzzy-c-means.ts'

export type { Boundaries }

/** How one number a measurement, its score, maps to a level. */
export interface LevelScale {
  /** One for each level, ascending. */
  centres: number[]
  /** A score above a boundary has at least that level. */
  boundaries: Boundaries
  /** Plain remarks for the engineer. */
  notes: string[]
}

/** The first and last measurement of a known-good period. */
export interface Period {
  fromId: number
  toId: number
}

export interface BaselinePeriod extends Period {
  /** By the engineer. */
  picked: boolean
}

export interface Clustering extends LevelScale {
  method: ClusterMethod
  sensors: string[]
  /** The engineer chose the sensor. */
  named: boolean

  /** Of the scores: the sensor's own for `plain`, and null for multiples of the baseline. */
  unit: Unit | null
  /** The latest known-good period. */
  baseline: BaselinePeriod | null
  /** Those from before a repair. */
  earlier?: BaselinePeriod[] | null
  /** Ids of lone spikes. They are graded normal, but no model may learn that they look normal. */
  knocks: number[]
  /** Where the engineer has dragged the boundaries to. */
  dragged: Boundaries | null
  /** Measurement id and score, for those that have one. */
  scores: [id: number, score: number][]
}

/** Oldest first. */
export const baselinesOf = (clustering: Pick<Clustering, 'baseline' | 'earlier'> | null) =>
  [clustering?.earlier ?? [], clustering?.baseline ?? []].flat()

export function levelOf(score: number, boundaries: Boundaries): Level {
  return boundaries.filter((boundary) => score > boundary).length as Level
}

/** How far a score belongs to each level. */
export function levelMemberships(
  score: number,
  clustering: Pick<Clustering, 'method' | 'centres' | 'boundaries'>,
): number[] {
  const { method, centres, boundaries } = clustering
  if (method === 'plain') return memberships(score, centres)
  // These boundaries need not lie midway between centres, so the axis is stretched until they do.
  const knots = centres.flatMap((centre, level) => [centre, ...boundaries.slice(level, level + 1)])
  const next = knots.findIndex((knot) => knot > score)
  const position =
    next > 0
      ? next - 1 + Math.log(score / knots[next - 1]) / Math.log(knots[next] / knots[next - 1])
      : next === 0
        ? 0
        : knots.length - 1
  return memberships(position / 2, [0, 1, 2, 3])
}
