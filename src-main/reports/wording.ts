import type { Unit } from '../vocabulary.ts'

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' })
const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeStyle: 'long' })

/** Months are spelled out, so that no reader mistakes the day for the month. */
export const day = (time: number) => DAY.format(time)
export const moment = (time: number) => MOMENT.format(time)

export const figure = (value: number, digits = 3) => String(Number(value.toPrecision(digits)))

/** Rounded down, so that only a perfect score reads 100%. */
export const percent = (share: number) => `${Math.floor(1000 * share + 1e-9) / 10}%`

export const unitName = (unit: Unit) => (unit === 'unknown' ? 'unknown unit' : unit)
