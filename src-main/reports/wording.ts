import { FEWEST_TESTED, LEVELS } from '../vocabulary.ts'

/** Built on first use: every command loads this file, and a formatter takes over 10 ms to make. */
function formatter(options: Intl.DateTimeFormatOptions) {
  let made: Intl.DateTimeFormat | undefined
  return (time: number) => (made ??= new Intl.DateTimeFormat('en-GB', options)).format(time)
}

/** Months are spelled out, so that no reader mistakes the day for the month. */
export const day = formatter({ dateStyle: 'long' })
export const moment = formatter({ dateStyle: 'long', timeStyle: 'long' })

/** On the command line and over MQTT, times are in ISO 8601. */
export const isoTime = (time: number | null) => (time === null ? null : new Date(time).toJSON())

export const figure = (value: number, digits = 3) => String(Number(value.toPrecision(digits)))

/** Such as "1480" or "1200 to 1480", of values that ascend. */
export const spanText = (values: number[]) =>
  [...new Set([values[0], values.at(-1)!])].map((value) => figure(value, 7)).join(' to ')

/** Rounded down, so that only a perfect score reads 100%. */
export const percent = (share: number) => `${Math.floor(1000 * share + 1e-9) / 10}%`

/** Too few for a percentage are given as they are, such as "2 of 3". */
export const shareText = (part: number, whole: number) =>
  whole < FEWEST_TESTED ? `${part} of ${whole}` : percent(part / whole)

export const unitName = (unit: string) => (unit === 'unknown' ? 'unknown unit' : unit)

/** Of a level or a condition. */
export const className = (name: number | string) =>
  typeof name === 'number' ? LEVELS[name].name : name

export const shortDay = formatter({ dateStyle: 'medium' })
export const shortMoment = formatter({ dateStyle: 'medium', timeStyle: 'short' })

/** A file that gives only its day is stored at midnight, which nobody measured. */
const isDayOnly = (time: number) => new Date(time).setHours(0, 0, 0, 0) === time
export const dayOrMoment = (time: number) => (isDayOnly(time) ? day : moment)(time)
export const shortDayOrMoment = (time: number) => (isDayOnly(time) ? shortDay : shortMoment)(time)

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en-GB')} ${noun}${count === 1 ? '' : 's'}`

/** On one line, and no longer than `most` characters and an ellipsis. */
export function clipped(text: string, most: number): string {
  const characters = [...text.replace(/\s+/g, ' ')]
  const kept = characters.slice(0, most).join('')
  return characters.length > most ? `${kept.replace(/ \S{0,12}$/, '')}…` : kept
}

export function periodText({ from, to }: { from: number | null; to: number | null }): string {
  if (from === null) return to === null ? 'whole history' : `up to ${day(to)}`
  return to === null ? `since ${day(from)}` : `${day(from)} to ${day(to)}`
}

/** A comma parts two files after an extension or before a root. Elsewhere it is part of a name. */
const BETWEEN_FILES = /(?<=\.\w+), |, (?=[\\/]|[a-z]:[\\/])/i

/** Without the folders, of each file that a measurement came from. */
export const fileName = (files: string | null) =>
  (files ?? '')
    .split(BETWEEN_FILES)
    .map((path) => path.replace(/.*[\\/]/, ''))
    .join(', ')

/** From a root to the last slash. Folders may hold spaces, so a path ends only with a file or a clause. */
const FOLDERS =
  /(?<=^|[\s"“'(])(?:[a-z]:)?[\\/]+(?!\s)(?:(?!\.[a-z]\w{2,3} )[^:"“”\n])*[\\/](?=[^\s.])/gi

/** A message with only the last name of each path in it, since a report is handed on. */
export const withoutFolders = (message: string) => message.replace(FOLDERS, '')
