import { UserError } from '../../user-error.ts'
import { UNITS } from '../../vocabulary.ts'
import { LARGEST_SAMPLE } from '../limits.ts'
import { isNumber, quote, readNumber, type DecimalMark } from '../number.ts'
import { isPlaceholder } from '../text/cells.ts'
import type { Label } from '../text/labels.ts'
import { parseUnit } from '../units.ts'
import { createTally } from './left-out.ts'

const NO_VALUE = /^(nan|n\/?a|null|none|[-–]+)$/i
const PLAIN_NUMBER = { '.': /^-?\d+(\.\d+)?$/, ',': /^-?\d+(,\d+)?$/ }

/** What a meter writes before the end of its range. */
const BOUND = /^(?:(?<above>>=?|≥)|<=?|≤) */
const OVER_RANGE = /^\+?([o0]\.?l\.?|ovl?d?|ovr|ofl|over[-_ ]?(load|range|flow)?|inf(inity)?|>+)$/i

/** Whether a meter wrote this as a reading, within its range or not. */
export const isReading = (cell = '') => isNumber(cell.replace(BOUND, '')) || OVER_RANGE.test(cell)

/**
 * `read` gives NaN for a cell that counts as empty, Infinity for one that is over an unknown range,
 * and the cause for one that is refused.
 */
export function createCellReader(mark: DecimalMark, labels: Label[]) {
  const [words, above, over, unknown] = Array.from({ length: 4 }, createTally)
  const plain = PLAIN_NUMBER[mark]
  const units = labels.map(({ unit }) => parseUnit(unit ?? '') ?? 'unknown')
  /** The least that a level can be may raise an alarm. A speed or a load must be exact. */
  const isLevel = (column: number) => !['speed', 'load'].includes(UNITS[units[column]].kind ?? '')

  function numberIn(text: string, column: number): number {
    if (plain.test(text)) return Number(mark === '.' ? text : text.replace(',', '.'))
    // No machine runs at 1.480 rpm, but a level of 1,250 may have been typed by another hand.
    return readNumber(text, text.includes(mark) || units[column] === 'rpm' ? mark : null)
  }

  function read(cell: string, line: number, column: number): number | UserError {
    if (cell === '') return NaN
    const value = numberIn(cell, column)
    if (Math.abs(value) <= LARGEST_SAMPLE) return value
    if (NO_VALUE.test(cell)) return NaN
    const bound = BOUND.exec(cell)
    const end = bound ? numberIn(cell.slice(bound[0].length), column) : NaN
    if (Math.abs(end) <= LARGEST_SAMPLE) {
      const isLeast = bound!.groups!.above && isLevel(column)
      ;(isLeast ? above : unknown).add(line, cell)
      return isLeast ? end : NaN
    }
    if (isLevel(column) && OVER_RANGE.test(cell)) {
      over.add(line, cell)
      return Infinity
    }
    if (isPlaceholder(cell) || !/\p{N}/u.test(cell)) {
      words.add(line, cell)
      return NaN
    }
    const { name } = labels[column]
    const place = `Line ${line} has ${quote(cell)} in column ${column + 1}${name && ` (${name})`}`
    return Number.isNaN(value) && isNumber(cell)
      ? new UserError(
          `${place}, where the mark could be decimal or thousands.`,
          'Export the numbers with a decimal point and without thousands separators.',
        )
      : new UserError(`${place}, which is no measured value.`, 'Correct that cell, or empty it.')
  }

  const notes = () => [
    ...above.note('Values over the meter’s range are stored as its end, and were really higher'),
    ...over.note('Readings over the meter’s range have no value, and count against Normal'),
    ...unknown.note('Cells that give only a bound count as empty'),
    ...words.note('Cells with words in place of a value count as empty'),
  ]
  return { read, notes }
}
