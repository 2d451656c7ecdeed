import { readdirSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { naming, onUserError } from '../user-error.ts'
import type { DateOrder } from '../vocabulary.ts'
import type { OpenedFile } from './recording.ts'
import { believableTime, checkOrder, needsDateOrder, provenDateOrder } from './time.ts'
import { offeredTime, stampInName, STATE_ORDER, unprovenOrder } from './time.ts'

/** A date such as 03/04/2024 in a file, and the file's time under either order. */
export interface YearLastDate {
  /** Such as "Line 3". */
  place: string
  date: string
  timeIn(order: DateOrder): number | null
}

export const YEAR_LAST_DATE = /(?<![\d.])\d\d?([-/.])\d\d?\1\d{4}(?!\d)/
const CLOCK_IN_NAME = /^(?:[-_ T]| at )(\d\d?)([-_.]?)(\d\d)\2(\d\d)(?!\d)[-_ ]?([ap]m(?![a-z]))?/i

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*'
/** A day in a name, and how it is spelled out. One in figures may have its hour and minute. */
const DAYS_IN_NAME: [RegExp, string][] = [
  [
    /(?<!\d)(\d{4})([-_.])(\d\d)\2(\d\d)[_ T]([01]\d|2[0-3])[-.h]([0-5]\d)(?![-.]?\d)/,
    '$1-$3-$4 $5:$6',
  ],
  [/(?<!\d)(\d{4})([-_.])(\d\d?)\2(\d\d?)(?!\d)/, '$1-$3-$4'],
  [/(?<!\d|\d\.)((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?!\d)/, '$1-$2-$3'],
  [/(?<![\d.])(\d\d?)([-_.])(\d\d?)\2((?:19|20)\d\d)(?!\d)/, '$1-$3-$4'],
  [new RegExp(`(?<!\\d)(\\d\\d?)[-_. ]*(${MONTH})[-_. ]*(\\d{4})(?!\\d)`, 'i'), '$1 $2 $3'],
  [new RegExp(`(?<![a-z])(${MONTH})[-_. ]*(\\d\\d?)[-_, ]+(\\d{4})(?!\\d)`, 'i'), '$2 $1 $3'],
]

const IN_NAME = 'Its name'
const DATE_IT = 'Importing it again with its time in a manifest dates it.'

type Offer = Pick<OpenedFile, 'time' | 'yearLast' | 'statedDate'>
type Settled = Pick<OpenedFile, 'time' | 'yearLast' | 'timeDoubt' | 'whyUndated'>

/** A file's own time, else the one in its name, else the start of its day, else why it has none. */
export function settleTime(opened: Offer, path: string, stated?: DateOrder): Settled {
  const name = basename(path)
  const stamp = stampInName(name)
  const days = [
    { place: 'Above its table', date: opened.statedDate },
    { place: IN_NAME, date: stamp ?? dayInName(name) },
  ].flatMap(({ place, date }) => (date ? dayAt(place, date) : []))
  const named = stamp && believableTime(stamp)
  const isTimed = Boolean(opened.time ?? named)
  const yearLast = [opened.yearLast, yearLastIn(name), ...(isTimed ? [] : days)].find(
    (one) =>
      one &&
      YEAR_LAST_DATE.test(one.date) &&
      (one.timeIn('day-first') ?? one.timeIn('month-first')),
  )
  if (yearLast) naming(yearLast.place, () => checkOrder(yearLast.date, stated))
  const timeOf = ({ place, date, timeIn }: YearLastDate) => {
    if (!needsDateOrder(date)) return timeIn('day-first')
    const order =
      stated ?? provenDateOrder([date]) ?? (place === IN_NAME ? orderOfNames(dirname(path)) : null)
    return order && timeIn(order)
  }
  const time =
    opened.time ?? (yearLast && timeOf(yearLast)) ?? (named || days.map(timeOf).find(Boolean))
  if (time) return { time, yearLast }
  if (yearLast) {
    const timeDoubt = `${yearLast.place}: ${unprovenOrder(yearLast.date).reason}`
    const whyUndated = `${timeDoubt} ${STATE_ORDER} Importing the files again then dates them.`
    return { time: null, yearLast, timeDoubt, whyUndated }
  }
  const cause =
    days[0]?.doubt() ?? 'Neither the file nor its name gives a date with a year of four digits.'
  return { time: null, whyUndated: `${cause} ${DATE_IT}` }
}

/** The time that a part of a path spells, or `order` if that takes the order of day and month. */
export function timeInText(day: string, clock = '', order?: DateOrder): number | 'order' | null {
  const date = dayInName(day) ?? ''
  if (needsDateOrder(date) && !order && !provenDateOrder([date])) return 'order'
  const time = clock.replace(/[^\dZ]/g, '').replace(/\d\d(?=\d)/g, '$&:')
  return dayAt(IN_NAME, `${date} ${time}`).timeIn(provenDateOrder([date]) ?? order ?? 'day-first')
}

/** An import asks the same of each file of a folder. */
let lastFolder: { key: string; order: DateOrder | null } | undefined

/** As in a column of dates, one name can prove the order of day and month for the rest. */
function orderOfNames(folder: string): DateOrder | null {
  const key = `${folder} ${statSync(folder).mtimeMs}`
  if (lastFolder?.key !== key) {
    const dates = readdirSync(folder).map((name) => dayInName(name) ?? '')
    lastFolder = { key, order: provenDateOrder(dates) }
  }
  return lastFolder.order
}

function dayAt(place: string, date: string) {
  const timeIn = (order: DateOrder) =>
    onUserError(
      () => offeredTime(date, order),
      () => null,
    )
  const doubt = () =>
    onUserError(
      () => void offeredTime(date, 'day-first'),
      ({ reason }) => `${place}: ${reason}`,
    )
  return { place, date, timeIn, doubt }
}

function dayInName(name: string): string | undefined {
  const [pattern, spelling] = DAYS_IN_NAME.find(([one]) => one.test(name)) ?? []
  return pattern?.exec(name)![0].replace(pattern, spelling!)
}

function yearLastIn(name: string): YearLastDate | undefined {
  const date = YEAR_LAST_DATE.exec(name)
  const clock = date && CLOCK_IN_NAME.exec(name.slice(date.index + date[0].length))
  if (!clock) return undefined
  const [, hour, , minute, second, half = ''] = clock
  const written = `${date[0]} ${hour}:${minute}:${second}${half}`
  return { place: IN_NAME, date: date[0], timeIn: (order) => believableTime(written, order) }
}
