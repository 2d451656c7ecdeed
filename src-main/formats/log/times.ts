import { onUserError } from '../../user-error.ts'
import { DAY_MS, type DateOrder } from '../../vocabulary.ts'
import { possibleInstants, withZone } from '../time.ts'

/** What looks like a date, though it may be none that can be read, such as one with a short year. */
export const DATE = [
  '\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?',
  '\\d\\d?[-/]\\d\\d?[-/]\\d{2,4}',
  '\\d\\d?\\.\\d\\d?\\.\\d{2,4}',
  '\\d\\d?[-. ]+[a-z]{3,9}[-., ]+\\d{2,4}',
  '[a-z]{3,9}[-. ]+\\d\\d?[-, ]+\\d{4}',
  '20\\d{6}[-_ T]\\d{6}Z?',
].join('|')
export const UNIX_TIME = '[12]\\d{9}(\\d{3}|\\.\\d+)?'
export const CLOCK_TIME =
  '\\d\\d?:\\d\\d(:\\d\\d([.,]\\d+)?)? ?([ap]m)? ?(z|utc|gmt)?([+-][\\d:]+)?'

const DAY_AND_CLOCK =
  /^(.+?)[ T]([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(Z| ?[+-][\d:]+)?$/
export const MINUTE_MS = 60_000

/**
 * Gives the instant that a text names. It is NaN where the text is no time, or falls in the hour
 * that the clocks repeat. A log may have millions of rows, so each day's start is worked out once.
 */
export function instantReader(zone: string, order: DateOrder | null) {
  const instantOf = (text: string) => {
    const instants = onUserError(
      () => possibleInstants(withZone(text, zone), order),
      () => [],
    )
    return instants.length === 1 ? instants[0] : NaN
  }
  /** NaN for a day on which the clocks change. */
  const startOf = (day: string, offset: string) => {
    const [start, end] = ['00:00', '23:59'].map((clock) => instantOf(`${day} ${clock}${offset}`))
    return end - start === DAY_MS - MINUTE_MS ? start : NaN
  }
  const starts = new Map<string, number>()
  return (text: string): number => {
    const parts = DAY_AND_CLOCK.exec(text)
    if (!parts) return instantOf(text)
    const [, day, hours, minutes, seconds = 0, offset = ''] = parts
    let start = starts.get(day + offset)
    if (start === undefined) starts.set(day + offset, (start = startOf(day, offset)))
    if (Number.isNaN(start)) return instantOf(text)
    return start + (60 * Number(hours) + Number(minutes)) * MINUTE_MS + Math.round(1000 * +seconds)
  }
}

/** A row in the hour that the clocks repeat. Until it is settled, its time is the earlier one. */
export interface RepeatedRow {
  row: number
  later: number
}

/** Moves to their later meaning the rows that were written after the clocks went back. */
export function settleRepeatedHours(times: number[], repeated: RepeatedRow[]): void {
  const inOrder = times[0] > times.at(-1)! ? repeated.toReversed() : repeated
  let [before, hasTurned] = [-Infinity, false]
  for (const { row, later } of inOrder) {
    if (times[row] - before > DAY_MS) hasTurned = false
    hasTurned ||= times[row] <= before
    before = times[row]
    if (hasTurned) times[row] = later
  }
}
