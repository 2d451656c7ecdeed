import { UserError } from '../../user-error.ts'
import { checkLimit, LARGEST_SAMPLE } from '../limits.ts'
import { isNumber, quote, readNumber } from '../number.ts'
import { clockSeconds, splitCells } from './cells.ts'
import type { Layout } from './layout.ts'
import { plainRowReader } from './plain-row.ts'

export interface WantedColumn {
  /** From 0. */
  index: number
  name: string
  /** Times keep double precision. A clock's cells read like "10:30:00.5". */
  holds: 'samples' | 'times' | 'clock'
}

export interface Rows {
  /** One for each wanted column. */
  values: (Float32Array | Float64Array)[]
  lineOf(row: number): number
}

/** Reads the wanted columns of every row below the header. */
export function readRows(blocks: Iterable<string>, layout: Layout, wanted: WantedColumn[]): Rows {
  const readPlainRow = plainRowReader(layout, wanted)
  const pieces = wanted.map((): Rows['values'] => [])
  /** From each of these rows on, rows and lines advance together. */
  const anchors = [{ row: 0, line: layout.linesAbove + 1 }]
  let [line, rows] = [0, 0]
  for (const text of blocks) {
    // Row after row. A value takes two characters at least.
    const values = new Float64Array((text.length >> 1) + wanted.length)
    let filled = 0
    for (let at = 0; at < text.length;) {
      let end = ++line > layout.linesAbove ? readPlainRow(text, at, values, filled) : -1
      let isRow = end >= 0
      if (!isRow) {
        end = text.indexOf('\n', at)
        const row =
          line > layout.linesAbove && readAnyRow(text.slice(at, end), line, layout, wanted)
        if (row) values.set(row, filled)
        else if (anchors.at(-1)!.row === rows) anchors.at(-1)!.line = line + 1
        else anchors.push({ row: rows, line: line + 1 })
        isRow = Boolean(row)
      }
      if (isRow) {
        filled += wanted.length
        rows++
      }
      at = end + 1
    }
    checkLimit(rows * wanted.length, 'samples')
    wanted.forEach((column, slot) => {
      const piece = allocate(column, filled / wanted.length)
      for (let row = 0; row < piece.length; row++) piece[row] = values[row * wanted.length + slot]
      pieces[slot].push(piece)
    })
  }
  return {
    values: wanted.map((column, slot) => join(pieces[slot].splice(0), allocate(column, rows))),
    lineOf(row) {
      const anchor = anchors.findLast((one) => one.row <= row)!
      return anchor.line + row - anchor.row
    },
  }
}

/** The careful path, for what the plain one passes over. Null for an empty row. */
function readAnyRow(text: string, line: number, layout: Layout, wanted: WantedColumn[]) {
  const cells = splitCells(text, layout.separator)
  const [fewest, most] = layout.widths
  // In a single column, a pair of quotes is the only way to write an empty cell.
  if (!cells.some(Boolean) && (most > 1 || !text.includes('"'))) return null
  if (cells.length < fewest || cells.slice(most).some(Boolean)) {
    throw new UserError(
      `Line ${line}, ${quote(text)}, has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'} where the other rows have ${cells.length < fewest ? fewest : most}.`,
      'Correct or remove that line. If it is the last, the file may be cut off.',
    )
  }
  return wanted.map((column) => readCell(cells[column.index] ?? '', line, layout, column))
}

function readCell(cell: string, line: number, { mark }: Layout, column: WantedColumn): number {
  const value =
    column.holds === 'clock'
      ? clockSeconds(cell)
      : readNumber(cell, cell.includes(mark) ? mark : null)
  if (Math.abs(value) <= (column.holds === 'samples' ? LARGEST_SAMPLE : Number.MAX_VALUE))
    return value
  const place = `column ${column.index + 1}${column.name && ` (${column.name})`}`
  if (Number.isNaN(value) && isNumber(cell) && column.holds !== 'clock') {
    throw new UserError(
      `Line ${line} has ${quote(cell)} in ${place}, where the mark could be decimal or thousands.`,
      'Export the numbers with a decimal point and without thousands separators.',
    )
  }
  throw new UserError(
    cell === ''
      ? `Line ${line} has an empty cell in ${place}.`
      : `Line ${line} has ${quote(cell)} in ${place}, which is no measured value.`,
    'Correct that line, export a stretch without it, or leave this channel out.',
  )
}

function allocate({ holds }: WantedColumn, length: number): Float32Array | Float64Array {
  return holds === 'samples' ? new Float32Array(length) : new Float64Array(length)
}

function join(pieces: Rows['values'], whole: Float32Array | Float64Array) {
  let at = 0
  for (const piece of pieces) {
    whole.set(piece, at)
    at += piece.length
  }
  return whole
}
