import { UserError } from '../../user-error.ts'
import { LARGEST_SAMPLE } from '../limits.ts'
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

/** The rows of one block. */
export interface Rows {
  /** One for each wanted column. */
  values: (Float32Array | Float64Array)[]
  lineOf(row: number): number
  bytesRead: number
}

/** How far a reading has come. */
interface Progress {
  line: number
  lastRowLine: number
}

/** From this row of a block on, rows and lines advance together. */
interface Anchor {
  row: number
  line: number
}

const NEWLINE = 10

/** One block's text, and its values row by row. They are kept: an import reads thousands of files. */
let encoded = Buffer.alloc(0)
let scratch = new Float64Array(0)

/** Reads the wanted columns of every row below the header. */
export function* readRows(
  blocks: Iterable<string>,
  layout: Layout,
  wanted: WantedColumn[],
): Generator<Rows> {
  const progress: Progress = { line: 0, lastRowLine: 0 }
  let bytesRead = 0
  for (const text of blocks) {
    // A character takes three bytes at most.
    if (encoded.length < 3 * text.length) encoded = Buffer.allocUnsafe(4 * text.length)
    const bytes = encoded.subarray(0, encoded.write(text))
    const { rows, anchors } = readBlock(bytes, layout, wanted, progress)
    bytesRead += bytes.length
    const values = wanted.map((column, slot) =>
      takeColumn(allocate(column, rows), slot, wanted.length),
    )
    yield { values, lineOf: linesBy(anchors), bytesRead }
  }
}

const linesBy = (anchors: Anchor[]) => (row: number) => {
  const anchor = anchors.findLast((one) => one.row <= row)!
  return anchor.line + row - anchor.row
}

/** Fills `scratch`. */
function readBlock(bytes: Buffer, layout: Layout, wanted: WantedColumn[], progress: Progress) {
  // A value takes two bytes at least.
  const room = (bytes.length >> 1) + wanted.length
  if (scratch.length < room) scratch = new Float64Array(2 * room)
  const [values, width, readPlainRow] = [scratch, wanted.length, plainRowReader(layout, wanted)]
  const anchors: Anchor[] = []
  let { line, lastRowLine } = progress
  let rows = 0
  for (let at = 0, end; at < bytes.length; at = end + 1) {
    const isBody = ++line > layout.linesAbove
    end = isBody ? readPlainRow(bytes, at, values, rows * width) : -1
    if (end < 0) {
      end = bytes.indexOf(NEWLINE, at)
      const row = isBody && readAnyRow(bytes.toString('utf8', at, end), line, layout, wanted)
      if (!row) continue
      values.set(row, rows * width)
    }
    if (rows === 0 || line > lastRowLine + 1) {
      if (lastRowLine > 0 && line - lastRowLine > layout.mostLinesApart) throw lostSample(line - 1)
      anchors.push({ row: rows, line })
    }
    lastRowLine = line
    rows++
  }
  Object.assign(progress, { line, lastRowLine })
  return { rows, anchors }
}

function lostSample(line: number): UserError {
  return new UserError(
    `Line ${line} is blank, which in a single column may be a missing sample.`,
    'Remove the line if nothing is missing there, or export a stretch without it.',
  )
}

function takeColumn(column: Float32Array | Float64Array, slot: number, width: number) {
  const values = scratch
  for (let row = 0; row < column.length; row++) column[row] = values[row * width + slot]
  return column
}

/** The careful path, for what the plain one passes over. Null for an empty row. */
function readAnyRow(text: string, line: number, layout: Layout, wanted: WantedColumn[]) {
  const cells = splitCells(text, layout.separator)
  const [fewest, most] = layout.widths
  // In a single column, a pair of quotes is the only way to write an empty cell.
  if (!cells.some(Boolean) && (most > 1 || !text.includes('"'))) return null
  if (cells.length < fewest || cells.slice(most).some(Boolean)) {
    const fault = cells.length < fewest ? `fewer than the ${fewest}` : `more than the ${most}`
    throw new UserError(
      `Line ${line}, ${quote(text)}, has ${fault} cells of the other rows.`,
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
    `Correct that line, or ${column.holds === 'samples' ? 'leave this channel out' : 'export a stretch without it'}.`,
  )
}

function allocate({ holds }: WantedColumn, length: number): Float32Array | Float64Array {
  return holds === 'samples' ? new Float32Array(length) : new Float64Array(length)
}
