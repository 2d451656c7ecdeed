import { basename } from 'node:path'
import { naming } from '../user-error.ts'
import type { DateOrder } from '../vocabulary.ts'
import type { OpenedFile } from './recording.ts'
import { believableTime, checkOrder, needsDateOrder, provenDateOrder } from './time.ts'
import { timeInName, unprovenOrder } from './time.ts'

/** A date such as 03/04/2024 in a file, and the file's time under either order. */
export interface YearLastDate {
  /** Such as "Line 3". */
  place: string
  date: string
  timeIn(order: DateOrder): number | null
}

export const YEAR_LAST_DATE = /(?<![\d.])\d\d?([-/.])\d\d?\1\d{4}(?!\d)/
const CLOCK_IN_NAME = /^(?:[-_ T]| at )(\d\d?)([-_.]?)(\d\d)\2(\d\d)(?!\d)[-_ ]?([ap]m(?![a-z]))?/i

/** A file's own time, else the one in its name, else why a date that it shows was not taken. */
export function settleTime(
  opened: Pick<OpenedFile, 'time' | 'yearLast'>,
  path: string,
  stated?: DateOrder,
) {
  const name = basename(path)
  const yearLast = [opened.yearLast, yearLastIn(name)].find(
    (one) => one?.timeIn('day-first') ?? one?.timeIn('month-first'),
  )
  if (!yearLast) return { time: opened.time ?? timeInName(name), yearLast }
  const { place, date, timeIn } = yearLast
  naming(place, () => checkOrder(date, stated))
  const order = needsDateOrder(date) ? (stated ?? provenDateOrder([date])) : 'day-first'
  const time = opened.time ?? (order && timeIn(order)) ?? timeInName(name)
  const timeDoubt = time === null ? `${place}: ${unprovenOrder(date).reason}` : undefined
  return { time, yearLast, timeDoubt }
}

function yearLastIn(name: string): YearLastDate | undefined {
  const date = YEAR_LAST_DATE.exec(name)
  const clock = date && CLOCK_IN_NAME.exec(name.slice(date.index + date[0].length))
  if (!clock) return undefined
  const [, hour, , minute, second, half = ''] = clock
  const written = `${date[0]} ${hour}:${minute}:${second}${half}`
  return { place: 'Its name', date: date[0], timeIn: (order) => believableTime(written, order) }
}
