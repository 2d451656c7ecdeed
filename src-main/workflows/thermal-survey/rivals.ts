import { DAY_MS, degrees } from '../../vocabulary.ts'

interface Placed {
  time: number | null
  /** Null for a palette picture. */
  maxC: number | null
}

/** A survey may take this long. Pictures further apart are a viewpoint's history. */
const ONE_SURVEY_MS = 3 * DAY_MS

/** A retake reads the same, to within a camera's accuracy. */
const SAME_K = 2

/**
 * Of the pictures that paths put on one viewpoint, those of one survey that differ. Only the last
 * would count, and they may be of several machines.
 */
export function rivalsAmong<One extends Placed>(
  pictures: One[],
  areOtherScenes?: (one: One, other: One) => boolean,
): One[] {
  const inOrder = pictures.toSorted((a, b) => (a.time ?? 0) - (b.time ?? 0))
  const surveys: One[][] = []
  for (const one of inOrder) {
    const last = surveys.at(-1)
    if (last && (one.time ?? 0) - (last[0].time ?? 0) < ONE_SURVEY_MS) last.push(one)
    else surveys.push([one])
  }
  const differ = (one: One, other: One) =>
    Math.abs((one.maxC ?? NaN) - (other.maxC ?? NaN)) > SAME_K || areOtherScenes?.(one, other)
  return surveys.filter(([first, ...others]) => others.some((one) => differ(first, one))).flat()
}

export function rivalsText(rivals: Placed[], asset: string, viewpoint: string): string {
  const hottest = Math.max(...rivals.flatMap(({ maxC }) => maxC ?? []))
  return `${rivals.length} differing pictures, of up to ${degrees(hottest)}, would all go to "${viewpoint}" of "${asset}". They may be of several machines.`
}
