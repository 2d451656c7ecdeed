import type { Span } from '../charts/scale.ts'
import type { Point } from './sheet.ts'
import { isOwn, lookOf, LOOKS } from './trend-option.ts'

/**
 * The places of the points worth drawing: in each pixel column, the lowest and highest of each
 * look, so that no spike or odd label is lost. It makes one pass, as there may be a month's.
 */
export function tellingPlaces(
  points: Point[],
  values: (number | null)[],
  [from, to]: Span,
  columns: number,
): number[] {
  const kept: number[] = []
  /** For each look, without and with the engineer's outline: its lowest, then its highest. */
  const ends = new Int32Array(4 * LOOKS.length).fill(-1)
  let column = -1

  function endColumn() {
    for (let slot = 0; slot < ends.length; slot++) {
      if (ends[slot] >= 0 && ends[slot] !== ends[slot - 1]) kept.push(ends[slot])
    }
    ends.fill(-1)
  }

  for (let at = 0; at < points.length; at++) {
    const point = points[at]
    // A picture between two recordings has no reading, which must not look like a fall to nothing.
    if (point.x < from || point.x > to || point.pictureOnly) continue
    const own = Math.floor(((point.x - from) / (to - from)) * columns)
    if (own !== column) endColumn()
    column = own
    const slot = 4 * LOOKS.indexOf(lookOf(point)) + (isOwn(point) ? 2 : 0)
    const value = values[at] ?? 0
    if (ends[slot] < 0 || value < (values[ends[slot]] ?? 0)) ends[slot] = at
    if (ends[slot + 1] < 0 || value >= (values[ends[slot + 1]] ?? 0)) ends[slot + 1] = at
  }
  endColumn()
  return kept
}
