import { LARGEST_SAMPLE } from '../limits.ts'
import { clockSeconds } from './cells.ts'
import type { Layout } from './layout.ts'
import type { WantedColumn } from './rows.ts'

const TAB = 9
const NEWLINE = 10
const SPACE = 32
const QUOTE = 34
const PLUS = 43
const MINUS = 45
const ZERO = 48
const NINE = 57
const CAPITAL_E = 69
const SMALL_E = 101
/** Not -1, which is the clock's slot in a table without a clock. */
const UNWANTED = -2
const POWERS_OF_TEN = Float64Array.from({ length: 64 }, (_, power) => Number(`1e${power}`))

/** Writes a row's wanted values from `values[offset]` on. Returns its line's end, or else -1. */
type RowReader = (bytes: Buffer, start: number, values: Float64Array, offset: number) => number

/**
 * Nearly all the time of an import is spent here, so this makes no strings and steps over unwanted
 * cells. It takes only plain numbers and clock times in a row of the usual width, and judges nothing else.
 */
export function plainRowReader(layout: Layout, wanted: WantedColumn[]): RowReader {
  const clockSlot = wanted.findIndex(({ holds }) => holds === 'clock')
  // Between spaces, a date and its time are two cells.
  if (clockSlot >= 0 && layout.separator === ' ') return () => -1
  const [fewest, most] = layout.widths
  const slots = new Int32Array(most).fill(UNWANTED)
  wanted.forEach(({ index }, slot) => (slots[index] = slot))
  const least = Math.max(fewest, ...wanted.map(({ index }) => index + 1))
  const separator = layout.separator.charCodeAt(0)
  // Between commas, a decimal comma stands only inside quotes.
  const mark = layout.mark === layout.separator ? -1 : layout.mark.charCodeAt(0)
  return (bytes, start, values, offset) =>
    readRow(bytes, start, values, offset, slots, least, separator, mark, clockSlot)
}

function readRow(
  bytes: Buffer,
  at: number,
  values: Float64Array,
  offset: number,
  slots: Int32Array,
  least: number,
  separator: number,
  mark: number,
  clockSlot: number,
): number {
  for (let column = 0; ; column++, at++) {
    let code = bytes[at]
    while (code === SPACE) code = bytes[++at]
    if (code === NEWLINE && column >= least) return at
    if (column >= slots.length) return -1
    const slot = slots[column]
    if (code === QUOTE || slot === clockSlot) {
      at = readRareCell(
        bytes,
        at,
        separator,
        mark,
        values,
        slot < 0 ? -1 : offset + slot,
        slot === clockSlot,
      )
      if (at < 0) return -1
      code = bytes[at]
    } else if (slot >= 0) {
      at = readValue(bytes, at, mark, values, offset + slot)
      if (at < 0) return -1
      code = bytes[at]
    } else {
      if (code === NEWLINE && separator === SPACE) return -1
      while (code !== separator && code !== NEWLINE) {
        if (code === TAB) return -1
        code = bytes[++at]
      }
    }
    if (code !== separator && code !== NEWLINE) return -1
    if (code === NEWLINE) return column + 1 >= least ? at : -1
  }
}

/** A quoted cell or a clock time, written to `values[to]` unless that is -1. Returns its end, or -1. */
function readRareCell(
  bytes: Buffer,
  at: number,
  separator: number,
  mark: number,
  values: Float64Array,
  to: number,
  isClock: boolean,
): number {
  const isQuoted = bytes[at] === QUOTE
  const stop = isQuoted ? QUOTE : separator
  const start = isQuoted ? at + 1 : at
  let end = start
  while (bytes[end] !== stop && bytes[end] !== NEWLINE) end++
  if (isClock) {
    values[to] = clockSeconds(bytes.toString('latin1', start, end))
    if (Number.isNaN(values[to])) return -1
  } else if (to >= 0 && readValue(bytes, start, mark, values, to) !== end) return -1
  return isQuoted ? (bytes[end] === QUOTE ? end + 1 : -1) : end
}

/** Returns where the number ends, or -1. */
function readValue(bytes: Uint8Array, at: number, mark: number, values: Float64Array, to: number) {
  let code = bytes[at]
  const sign = code === MINUS ? -1 : 1
  if (code === MINUS || code === PLUS) code = bytes[++at]
  if (code < ZERO || code > NINE) return -1
  let digits = 0
  let power = 0
  for (; code >= ZERO && code <= NINE; code = bytes[++at]) {
    digits = digits * 10 + (code - ZERO)
  }
  if (code === mark) {
    for (code = bytes[++at]; code >= ZERO && code <= NINE; code = bytes[++at]) {
      digits = digits * 10 + (code - ZERO)
      power--
    }
  }
  if (code === SMALL_E || code === CAPITAL_E) {
    code = bytes[++at]
    const direction = code === MINUS ? -1 : 1
    if (code === MINUS || code === PLUS) code = bytes[++at]
    if (code < ZERO || code > NINE) return -1
    let exponent = 0
    for (; code >= ZERO && code <= NINE; code = bytes[++at]) {
      exponent = exponent * 10 + (code - ZERO)
    }
    power += direction * exponent
  }
  if (!(Math.abs(power) < POWERS_OF_TEN.length)) return -1
  const size = power < 0 ? digits / POWERS_OF_TEN[-power] : digits * POWERS_OF_TEN[power]
  values[to] = sign * size
  return size <= LARGEST_SAMPLE ? at : -1
}
