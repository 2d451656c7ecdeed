import { UserError } from '../user-error.ts'

export type DecimalMark = '.' | ','

const SPELLINGS = {
  '.': /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,\s'’]\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  ',': /^[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}([.\s'’]\d{3})+)(,\d+)?(e[+-]?\d+)?$/i,
}

interface Settling {
  /** What is known of the decimal mark. */
  mark?: DecimalMark | null
  /** The most that such a quantity can be. Beyond it, a mark cannot part thousands. */
  most?: number
}

/** A typed number. "25.600" and "25,600" are refused, unless only one meaning is possible. */
export function parseNumber(text: string, { mark = null, most = Infinity }: Settling = {}): number {
  const [ownMark, otherMark] = text.includes(',') ? ([',', '.'] as const) : (['.', ','] as const)
  const value = readNumber(text, Math.abs(readNumber(text, otherMark)) > most ? ownMark : mark)
  if (Number.isFinite(value)) return value
  if (!Number.isFinite(readNumber(text, '.'))) {
    throw new UserError(`${quote(text)} is not a number.`, 'Write a number, such as 1750 or 0.5.')
  }
  const meanings = [readNumber(text, '.'), readNumber(text, ',')]
  const [small, large] = meanings.sort((a, b) => Math.abs(a) - Math.abs(b))
  throw new UserError(
    `${quote(text)} could mean ${large} or ${small}.`,
    `Write it as ${large} or as ${Number.isNaN(readNumber(String(small), null)) ? small.toFixed(4) : small}.`,
  )
}

/**
 * A rate or a speed is often typed by another hand than the numbers around it. Their mark therefore
 * shows that "25.600" is in thousands, but never that it is a thousand times less.
 */
export const markForThousands = (text: string, mark: DecimalMark | null) =>
  mark && !text.includes(mark) ? mark : null

/** NaN for what is no number, or is two different ones that `mark` does not settle. */
export function readNumber(text: string, mark: DecimalMark | null): number {
  const point = readWith(text, '.')
  const comma = readWith(text, ',')
  if (Number.isNaN(point)) return comma
  if (Number.isNaN(comma) || point === comma) return point
  return mark === null ? NaN : mark === '.' ? point : comma
}

export function isNumber(text: string): boolean {
  return !Number.isNaN(readNumber(text, '.'))
}

/** The mark that most of those cells use which can be read in only one way. */
export function provenMark(cells: string[]): DecimalMark | null {
  let lead = 0
  for (const cell of cells) {
    lead += Number(Number.isNaN(readWith(cell, ','))) - Number(Number.isNaN(readWith(cell, '.')))
  }
  return lead === 0 ? null : lead > 0 ? '.' : ','
}

/** A cell's text for a message: on one line and of readable length. */
export function quote(text: string): string {
  const shown = text.trim().replace(/\p{Cc}/gu, ' ')
  return `"${shown.length > 40 ? `${shown.slice(0, 40)}…` : shown}"`
}

function readWith(text: string, mark: DecimalMark): number {
  const spelled = text.trim().replace('−', '-')
  if (!SPELLINGS[mark].test(spelled)) return NaN
  if (mark === '.') return Number(spelled.replace(/[,\s'’]/g, ''))
  return Number(spelled.replace(/[.\s'’]/g, '').replace(',', '.'))
}
