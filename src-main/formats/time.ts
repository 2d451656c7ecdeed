import { onUserError, UserError } from '../user-error.ts'
import { DAY_MS, type DateOrder } from '../vocabulary.ts'
import { quote } from './number.ts'

export const STATE_ORDER = 'State whether the day or the month comes first (--date-order ORDER).'

const MINUTE = 60_000
const MONTHS =
  'january february march april may june july august september october november december'.split(' ')

const CLOCK =
  /(?<![\d:+-])(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(z|utc|gmt)? ?([+-]\d\d?(?::?\d\d)?)?$/i
/** Year to second, as loggers put it in file names. */
const STAMP =
  /(?<!\d)(\d{4})([-_.]?)(\d\d)\2(\d\d)(?:[-_. T]| at )?(\d\d|(?<!\d)\d(?=[-_.]))([-_.]?)(\d\d)\6(\d\d)(?!\d)(Z(?![a-z])|[-_\s]?(?:UTC|[AP]M(?![A-Z\d])|[ap]m(?![a-z\d]))|\+\d{4})?/
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)/
const SAFE_FORM = 'Write it as year-month-day, such as 2024-03-14 10:30:00.'

/** Milliseconds since 1970 UTC. A time without a zone is local time. */
export function parseTime(text: string, order?: DateOrder): number {
  const instants = possibleInstants(text, order ?? provenDateOrder([text]))
  if (instants.length > 1) throw repeatedHour(text)
  return instants[0]
}

/** A time that a file offers unasked, which must be certain and from a set clock. */
export function offeredTime(text: string, order?: DateOrder): number {
  const time = parseTime(text, order)
  const year = new Date(time).getUTCFullYear()
  if (year >= 1990 && year < 2100) return time
  throw new UserError(`${quote(text)} is from a clock that was not set.`, SAFE_FORM)
}

/** As `offeredTime`, but null for what is not one, or not to the minute. */
export function believableTime(text: string, order?: DateOrder): number | null {
  if (!/:|^\d{10}[\d.]*$/.test(text)) return null
  return onUserError(
    () => offeredTime(text, order),
    () => null,
  )
}

/** Collectors and UFF write "08-Oct-24 10:27:07", with the day first. */
export function withCentury(date: string): string {
  return date.replace(
    /^(\d\d?[- ][a-z]{3,}[- ])(\d\d)(?![\d:])/i,
    (_, start, year) => `${start}${year >= 70 ? 19 : 20}${year}`,
  )
}

/** Adds a zone that was stated elsewhere to a clock time that has none of its own. */
export function withZone(time: string, zone: string): string {
  return /:\d\d([.,]\d+)?( ?[ap]m)?$/i.test(time) && !/:.*[+-]/.test(time) ? time + zone : time
}

/** The year-to-second stamp in a file's name, spelled out. */
export function stampInName(name: string): string | null {
  const stamp = STAMP.exec(name)
  return stamp && spellOut(stamp)
}

/** The order that all the dates together allow, if only one. */
export function provenDateOrder(texts: string[]): DateOrder | null {
  const dates = texts.map((text) => YEAR_LAST.exec(text.trim())).filter((date) => date !== null)
  const dayFirst = dates.some((date) => Number(date[1]) > 12)
  const monthFirst = dates.some((date) => Number(date[2]) > 12)
  return dayFirst === monthFirst ? null : dayFirst ? 'day-first' : 'month-first'
}

/** One date that contradicts the stated order casts doubt on all the others. */
export function checkOrder(date: string, stated?: DateOrder): void {
  const proven = provenDateOrder([date])
  if (!stated || !proven || proven === stated) return
  const [first, wanted] = proven === 'day-first' ? ['day', 'month'] : ['month', 'day']
  throw new UserError(
    `${quote(date)} has the ${first} first, but you stated that the ${wanted} comes first.`,
    'Check the order, also for any files that were imported with it.',
  )
}

export function needsDateOrder(text: string): boolean {
  const date = YEAR_LAST.exec(text.trim())
  return date !== null && Number(date[1]) !== Number(date[2])
}

/** One instant, or the earlier and the later for a local time in the hour that clocks repeat. */
export function possibleInstants(text: string, order: DateOrder | null): number[] {
  const written = text.trim().replace(/\s+/g, ' ')
  if (/^\d{10}(\.\d+)?$/.test(written)) return [Math.round(Number(written) * 1000)]
  if (/^\d{13}$/.test(written)) return [Number(written)]
  const stamp = STAMP.exec(written)
  const spelled = stamp?.[0] === written ? spellOut(stamp) : written
  const clock = CLOCK.exec(spelled)
  if (order === null && needsDateOrder(text)) throw unprovenOrder(text)
  const date = spelled.slice(0, clock?.index).replace(/(?<=\d)T$|[, ]+$/, '')
  const wall = midnightOf(date, order) + (clock ? sinceMidnight(clock) : 0)
  const offset = clock && offsetOf(clock)
  if (Number.isNaN(wall + (offset ?? 0))) {
    throw new UserError(`${quote(text)} is not a date and time.`, SAFE_FORM)
  }
  return offset === null ? localInstants(wall, text) : [wall - offset]
}

export function unprovenOrder(text: string): UserError {
  return new UserError(
    `It is not certain which is the day and which the month in ${quote(text)}.`,
    SAFE_FORM,
  )
}

export function repeatedHour(text: string): UserError {
  return new UserError(
    `${quote(text)} happened twice, because the clocks went back that night.`,
    'Add its offset from UTC, such as +01:00.',
  )
}

function spellOut([, year, , month, day, hour, , minute, second, zone]: RegExpExecArray): string {
  return `${year}-${month}-${day} ${hour}:${minute}:${second}${zone?.replace(/^[-_]/, '') ?? ''}`
}

/** As if the date were in UTC; NaN if there is no such date. */
function midnightOf(text: string, order: DateOrder | null): number {
  const [year, month, day] = dateParts(text, order).map(Number)
  const date = new Date(Date.UTC(year, month - 1, day))
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1
  return exists ? date.getTime() : NaN
}

/** Year, month and day. */
function dateParts(text: string, order: DateOrder | null): (string | number)[] {
  const yearFirst = YEAR_FIRST.exec(text)
  if (yearFirst) return yearFirst.slice(1)
  const yearLast = YEAR_LAST.exec(text)
  if (yearLast?.[0] === text) {
    const [, first, second, year] = yearLast
    return order === 'month-first' ? [year, first, second] : [year, second, first]
  }
  const words = text.toLowerCase().replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, '')
  const named =
    /^(?<day>\d\d?)[-. ]+(?<month>[a-z]{3,})[-., ]+(?<year>\d{4})$/.exec(words) ??
    /^(?<month>[a-z]{3,})[-. ]+(?<day>\d\d?)[-, ]+(?<year>\d{4})$/.exec(words)
  if (!named?.groups) return []
  const { year, month, day } = named.groups
  return [year, MONTHS.findIndex((name) => name.startsWith(month)) + 1, day]
}

function sinceMidnight([, hours, minutes, seconds = '0', half]: RegExpExecArray): number {
  const [hour, minute, second] = [hours, minutes, seconds.replace(',', '.')].map(Number)
  if (hour > (half ? 12 : 23) || minute > 59 || second >= 60) return NaN
  const hourOfDay = half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour
  return (hourOfDay * 60 + minute) * MINUTE + Math.round(second * 1000)
}

/** Milliseconds ahead of UTC, or null for local time. */
function offsetOf([, , , , , utc, offset]: RegExpExecArray): number | null {
  if (!offset) return utc ? 0 : null
  const [, sign, hours, minutes = '0'] = /^([+-])(\d\d??):?(\d\d)?$/.exec(offset)!
  if (Number(hours) > 14 || Number(minutes) > 59) return NaN
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE
}

function localInstants(wall: number, text: string): number[] {
  const lagAt = (instant: number) => new Date(instant).getTimezoneOffset() * MINUTE
  const instants = [...new Set([lagAt(wall - DAY_MS), lagAt(wall + DAY_MS)])]
    .filter((lag) => lagAt(wall + lag) === lag)
    .map((lag) => wall + lag)
  if (instants.length > 0) return instants
  throw new UserError(
    `${quote(text)} never happened here, because the clocks went forward that night.`,
    'Add its offset from UTC, such as +01:00.',
  )
}
