import { checkName } from '../../formats/name.ts'
import { parseNumber, quote, readNumber } from '../../formats/number.ts'
import { UserError } from '../../user-error.ts'
import { CLEARING_CELL } from '../../vocabulary.ts'

/** What people, and R, write where they do not know. */
const UNKNOWN = String.raw`#?n/?a|[-–?]`
const RESERVED = String.raw`(${UNKNOWN}|\(none\))$`

const IS_BLANK = new RegExp(`^(${UNKNOWN})?$`, 'i')
const IS_GUARDED = new RegExp(String.raw`^'+([=+\-@]|${RESERVED})`, 'i')
const IS_RESERVED = new RegExp(`^${RESERVED}`, 'i')

export const isBlank = (cell: string) => IS_BLANK.test(cell)

export const isClearing = (cell: string) => cell.toLowerCase() === CLEARING_CELL

/** An apostrophe, as in a spreadsheet, keeps a name such as "NA" from meaning anything else. */
export const guarded = (text: string) =>
  IS_GUARDED.test(text) || IS_RESERVED.test(text) ? `'${text}` : text

export const unguarded = (cell: string) => (IS_GUARDED.test(cell) ? cell.slice(1) : cell)

/** On one line, with single spaces. The first space keeps `checkName` from taking a guard off again. */
export const readName = (text: string, of: string) => checkName(` ${text}`, of)

/** Names that have the same key are one name. */
export const keyOf = (name: string) =>
  name.normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase()

/** "1.480" could be in thousands, and "1.4800" cannot. */
export const numberText = (value: number) =>
  Number.isNaN(readNumber(String(value), null)) ? `${value}0` : String(value)

export const numbersText = (values: readonly number[]) => values.map(numberText).join('/')

/** As many numbers as `example` has, parted by slashes. `most` is as for `parseNumber`. */
export function readNumbers(text: string, example: string, most?: number): number[] {
  const parts = text.split(/[/:;]/)
  if (parts.length === example.split('/').length) {
    return parts.map((part) => parseNumber(part, { most }))
  }
  throw new UserError(`${quote(text)} cannot be read.`, `Write it like ${example}.`)
}

export function checkRange(value: number, most: number): number {
  if (value > 0 && value <= most) return value
  throw new UserError(
    `${value} is not above 0 and at most ${most}.`,
    'Correct it, or leave it out.',
  )
}

/** Within a list, a name stands in quotation marks unless it is plain words. */
export const listed = (name: string) =>
  /^[\p{L}\p{N}][^"[\],;|]*$/u.test(name) ? name : inQuotes(name)

export const inQuotes = (name: string) => `"${name.replaceAll('"', '""')}"`

export const unquoted = (text: string) => /^"(.*)"$/s.exec(text)?.[1].replaceAll('""', '"') ?? text

/** A comma between two digits belongs to a number only within brackets, or where `hasNumbers`. */
export function splitList(text: string, hasNumbers: boolean): string[] {
  const item = hasNumbers
    ? /(?:"[^"]*"|\[(?:"[^"]*"|[^"[\]])*\]|(?<=\d),(?=\d)|[^,;|\n])+/g
    : /(?:"[^"]*"|\[(?:"[^"]*"|[^"[\]])*\]|[^,;|\n])+/g
  return (text.match(item) ?? []).map((one) => one.trim()).filter(Boolean)
}

/** An item such as `M1H [motor, horizontal]`. */
export function splitItem(item: string): { head: string; facts: string[] } {
  const [, head, facts = ''] = /^((?:"[^"]*"|[^"[\]])+)(?:\[(.*)\])?$/s.exec(item) ?? []
  if (head?.trim()) return { head: head.trim(), facts: splitList(facts, true) }
  throw new UserError(
    `${quote(item)} cannot be read.`,
    'Close its brackets and quotation marks, and put the name first.',
  )
}

export const itemText = (head: string, facts: (string | false | null | undefined)[]) =>
  facts.some(Boolean) ? `${head} [${facts.filter(Boolean).join(', ')}]` : head
