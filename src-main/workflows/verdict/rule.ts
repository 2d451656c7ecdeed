import { DAY_MS } from '../../vocabulary.ts'
import type { Graded, Opinion } from './grade.ts'

/** The three that end at `at`, or only that one where they are days apart or undated. */
export function lastFew(measurements: Graded[], at = measurements.length - 1): Graded[] {
  const three = measurements.slice(Math.max(0, at - 2), at + 1)
  const [first, last] = [three[0]?.time ?? null, three[2]?.time ?? null]
  return first !== null && last !== null && last - first <= DAY_MS ? three : three.slice(-1)
}

/** The opinion that two of three reach. With fewer, the worst; and none without the latest. */
export function prevailing<One extends Opinion>(opinions: (One | null)[]): One | null {
  if (!opinions.at(-1)) return null
  const given = opinions.filter((opinion) => opinion !== null)
  const levels = given.map(({ level }) => level).sort()
  const level = given.length === 3 ? levels[1] : levels.at(-1)
  return given.findLast((opinion) => opinion.level === level)!
}

/** Of equals, the first. */
export const worstOf = <One extends Pick<Opinion, 'level'>>(opinions: One[]): One | null =>
  opinions.toSorted((a, b) => b.level - a.level)[0] ?? null

/** Null where the date is made up or unknown. */
export const clockTimeOf = ({ time, spaced }: Graded) => (spaced ? null : time)
