import { LEVELS, type Unit } from '../vocabulary.ts'

/** Built on first use: every command loads this file, and a formatter takes over 10 ms to make. */
function formatter(options: Intl.DateTimeFormatOptions) {
  let made: Intl.DateTimeFormat | undefined
  return (time: number) => (made ??= new Intl.DateTimeFormat('en-GB', options)).format(time)
}

/** Months are spelled out, so that no reader mistakes the day for the month. */
export const day = formatter({ dateStyle: 'long' })
export const moment = formatter({ dateStyle: 'long', timeStyle: 'long' })

export const figure = (value: number, digits = 3) => String(Number(value.toPrecision(digits)))

/** Rounded down, so that only a perfect score reads 100%. */
export const percent = (share: number) => `${Math.floor(1000 * share + 1e-9) / 10}%`

export const unitName = (unit: Unit) => (unit === 'unknown' ? 'unknown unit' : unit)

/** Of a level or a condition. */
export const className = (name: number | string) =>
  typeof name === 'number' ? LEVELS[name].name : name
