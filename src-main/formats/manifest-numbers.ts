import { UserError } from '../user-error.ts'
import { FASTEST_RPM, UNDER_A_THOUSAND } from '../vocabulary.ts'
import { markForThousands, parseNumber, provenMark, quote } from './number.ts'
import type { DecimalMark } from './number.ts'
import { hertzIn, isUnit, parseUnit } from './units.ts'

export type NumberColumn = 'rate' | 'rpm' | 'load'

/** A unit's size in the column's own, or null if it is none of that column's. A load may be in any. */
const SIZES: Record<NumberColumn, (unit: string) => number | null> = {
  rate: hertzIn,
  rpm: (unit) => (parseUnit(unit) === 'rpm' ? 1 : null),
  load: () => 1,
}

interface Spelling {
  /** From the column's header. */
  unit: string | null
  /** What settles "1,234" and "1.234" in a cell, if anything does. */
  markOf(text: string): DecimalMark | null
}

/**
 * What settles the cells of each column. `mark` is the writer's, where that is known. Even a
 * workbook's "25.600" is text, since a number has no zero at its end.
 */
export function markFinder(
  cellsOf: (column: NumberColumn) => string[],
  mark: DecimalMark | null,
  isCommaSeparated: boolean,
) {
  const [rate, rpm, load] = (['rate', 'rpm', 'load'] as const).map(cellsOf)
  const own = { rate: provenMark(rate), rpm: provenMark(rpm), load: provenMark(load) }
  const shared = provenMark([rate, rpm, load].flat())
  return (column: NumberColumn) => (text: string) => {
    if (mark) return column === 'load' || !text.endsWith('0') ? mark : null
    if (column !== 'load') return own[column] ?? markForThousands(text, shared)
    return shared ?? (isCommaSeparated && !text.includes(',') ? '.' : null)
  }
}

export function readQuantity(text: string, column: NumberColumn, spelling: Spelling) {
  if (text === '') return null
  try {
    // Loads in different units could not be compared, so their cells hold none.
    const [, digits = text, ownUnit] =
      (column !== 'load' && /^(.*\d) ?([a-z/]+)$/i.exec(text)) || []
    const size = sizeOf(ownUnit, column, spelling)
    const most = size > 1 ? UNDER_A_THOUSAND : column === 'rpm' ? FASTEST_RPM : undefined
    const value = parseNumber(digits, { mark: spelling.markOf(digits), most }) * size
    if (column === 'load' || value > 0 || (column === 'rpm' && value === 0)) {
      return Number(value.toPrecision(15))
    }
    throw new UserError(`${quote(text)} is too low.`, 'Correct it, or leave the cell empty.')
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    throw new UserError(`The ${column} ${error.reason}`, error.remedy)
  }
}

function sizeOf(ownUnit: string | undefined, column: NumberColumn, spelling: Spelling): number {
  const unit = ownUnit ?? spelling.unit ?? ''
  const size = SIZES[column](unit)
  // A header's brackets may hold something else, as in "rpm (measured)".
  if (size !== null || !(ownUnit || isUnit(unit) || /hz$/i.test(unit))) return size ?? 1
  throw new UserError(
    `cannot be in ${quote(unit)}.`,
    `Give it in ${column === 'rate' ? 'Hz or kHz' : 'rpm'}.`,
  )
}
