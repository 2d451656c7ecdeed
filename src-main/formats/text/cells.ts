import { isNumber } from '../number.ts'

/** A space stands for any run of spaces and tabs. */
export type Separator = '\t' | ';' | ',' | ' '

const cellPattern = (separator: string) =>
  new RegExp(` *(?:"([^"]*(?:""[^"]*)*)" *|([^${separator}]*))(?:${separator}|$)`, 'gy')
const CELL = { '\t': cellPattern('\t'), ';': cellPattern(';'), ',': cellPattern(',') }

/** Hours and minutes need a date before them or seconds after; minutes and seconds, a fraction. */
const CLOCK =
  /^(?:(\d{1,4}[-/. ]\w{1,3}[-/. ]\d{1,4})[ T]+)?(\d{1,4}):(\d\d)(?::(\d\d))?([.,]\d+)? ?([ap]m)? ?(?:z|utc)?(?:[+-]\d\d:?\d\d)?$/i

/** One line's cells, trimmed and unquoted. It runs on every line of a quoted file, so it is lean. */
export function splitCells(line: string, separator: Separator): string[] {
  if (separator === ' ') return (line.match(/"[^"]*"|[^ \t]+/g) ?? []).map(unquote)
  if (!line.includes('"')) return line.split(separator).map((cell) => cell.trim())
  const cells = []
  for (const [whole, quoted, bare] of line.matchAll(CELL[separator])) {
    cells.push((quoted?.replaceAll('""', '"') ?? bare).trim())
    if (!whole.endsWith(separator)) break
  }
  return cells
}

/** The seconds that a cell like "1:05.250" or "2024-03-14 10:30:00.5" shows, without its date. */
export function clockSeconds(cell: string): number {
  const clock = CLOCK.exec(cell)
  if (!clock) return NaN
  const [, date, first, second, third, fraction, half] = clock
  const part = Number(fraction?.replace(',', '.') ?? 0)
  if (!third && !date) return fraction ? Number(first) * 60 + Number(second) + part : NaN
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first)
  return hours * 3600 + Number(second) * 60 + Number(third ?? 0) + part
}

export const isClock = (cell: string) => !Number.isNaN(clockSeconds(cell))

export const isValue = (cell: string) => isNumber(cell) || isClock(cell)

/** What programs write where they have no value. */
export function isPlaceholder(cell: string): boolean {
  return /^([+-]?(nan|inf|infinity)|n\/?a|null|none|err(or)?|#[a-z/0]{3,}[!?]?|-+)$/i.test(cell)
}

export const filledWidth = (cells: string[]) => cells.findLastIndex(Boolean) + 1

const unquote = (cell: string) => cell.replace(/^"(.*)"$/, '$1').trim()

const ODD_QUOTES = /^[^"\n]*(?:"[^"\n]*"[^"\n]*)*"[^"\n]*$/m
const QUOTED_CELL = /(?<=^|[,;\t])"(?:[^"]|""){0,200}"(?=[,;\t]|$)/gm

/**
 * A spreadsheet quotes a cell that holds a line break. Such a row is put on the last of its lines,
 * and the others are left empty, so that every line keeps its number.
 */
export function joinBrokenCells(text: string): string {
  if (!text.includes('"') || !ODD_QUOTES.test(text)) return text
  return text
    .replace(QUOTED_CELL, (cell) => cell.replaceAll('\n', '\r'))
    .split('\n')
    .map((line) => {
      const pieces = line.split('\r')
      return '\n'.repeat(pieces.length - 1) + pieces.join(' ')
    })
    .join('\n')
}
