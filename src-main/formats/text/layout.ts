import { UserError } from '../../user-error.ts'
import { checkLimit } from '../limits.ts'
import { isNumber, provenMark, type DecimalMark } from '../number.ts'
import { isUnit, parseUnit, secondsIn } from '../units.ts'
import { isPlaceholder, isValue, splitCells, type Separator } from './cells.ts'
import { splitLabel, timeLabel, type Label } from './labels.ts'
import { readProperty, type Property } from './properties.ts'
import { findSeparator } from './separator.ts'

/** How a table is written, as its first lines show. */
export interface Layout {
  separator: Separator
  mark: DecimalMark
  /** How many lines stand above the first row of values. */
  linesAbove: number
  /** A row with fewer cells than the first, or values beyond the second, has shifted. */
  widths: [number, number]
  /** One a column; the name is empty where there is no header. */
  labels: Label[]
  properties: Property[]
  /** The cells of the first few rows, then of a few later ones. */
  examples: string[][]
}

interface Line {
  index: number
  cells: string[]
}

const FIRST_ROWS = 4

export function findLayout(lines: string[]): Layout {
  const { separator, probes } = findSeparator(lines)
  const probeRows = probes.map((line) => splitCells(line, separator))
  const columns = valueColumns(probeRows)
  const { above, whole, properties } = splitAtFirstWholeRow(lines, separator, columns)
  const { header, units, linesAbove } = findHeader(above, whole, columns, (line) =>
    headerCells(lines[line.index], separator, columns.at(-1)! + 1),
  )
  const firstRows = lines.slice(linesAbove, whole.index + FIRST_ROWS).slice(0, 2 * FIRST_ROWS)
  const examples = firstRows
    .map((line) => splitCells(line, separator))
    .filter((cells) => cells.some(Boolean))
    .concat(probeRows)
  const width = Math.max(header.length, median(probeRows.map(filledWidth)), columns.at(-1)! + 1)
  const labels = Array.from({ length: width }, (_, at) => labelOf(header[at], units[at]))
  return {
    separator,
    mark: findMark(examples, lines.slice(linesAbove), separator),
    linesAbove,
    widths: [columns.at(-1)! + 1, width],
    labels,
    properties,
    examples,
  }
}

/** The columns in which most of the rows hold a value. */
function valueColumns(rows: string[][]): number[] {
  const values = rows.map((cells) => cells.map(isValue))
  const width = Math.max(...rows.map(filledWidth))
  checkLimit(width, 'channels')
  const all = Array.from({ length: width }, (_, column) => column)
  const usual = all.filter((at) => 2 * values.filter((row) => row[at]).length > rows.length)
  return usual.length > 0 ? usual : all.filter((at) => values[0][at])
}

/** A whole row has a value in every one of `columns`. */
function splitAtFirstWholeRow(lines: string[], separator: Separator, columns: number[]) {
  const above: Line[] = []
  const properties: Property[] = []
  for (const [index, line] of lines.entries()) {
    const cells = splitCells(line, separator)
    if (!cells.some(Boolean)) continue
    const property = /\p{L}/u.test(line) ? readProperty(line, separator) : null
    if (property) properties.push(property)
    else if (columns.every((at) => isValue(cells[at] ?? '')) && !isColumnCount(cells, above)) {
      return { above, whole: { index, cells }, properties }
    } else above.push({ index, cells })
  }
  throw new UserError('The file holds no complete row of numbers.', 'Export the waveform again.')
}

/** pandas heads unnamed columns 0, 1, 2…, which would read as a spike in the first sample. */
function isColumnCount(cells: string[], above: Line[]): boolean {
  const names = cells[0] === '' ? cells.slice(1) : cells
  return above.length === 0 && cells.length > 2 && names.every((cell, at) => cell === String(at))
}

/**
 * Walks up from the first whole row. Rows with a value or a placeholder are damaged data, which
 * must be reported rather than taken for a title.
 */
function findHeader(
  above: Line[],
  whole: Line,
  columns: number[],
  namesOf: (line: Line) => string[],
) {
  const found = { header: [] as string[], units: [] as string[], linesAbove: whole.index }
  for (const line of above.toReversed()) {
    const names = namesOf(line)
    const cells = columns.map((column) => names[column] ?? '')
    const isBody = found.units.length === 0
    if (isColumnCount(line.cells, []) || (isColumnCount(['', ...cells], []) && !isBody)) break
    if (isUnitRow(cells) && isBody) found.units = names
    else if (isHeader(cells)) return { ...found, header: names }
    else if (isBody && isDamagedRow(line.cells, columns)) found.linesAbove = line.index
    else if (!cells.every((cell) => /^[-=_]*$/.test(cell)) || !cells.some(Boolean)) {
      checkNoLostHeader(above.slice(0, above.indexOf(line) + 1), line, columns, namesOf)
      break
    }
  }
  return found
}

function isUnitRow(cells: string[]): boolean {
  const filled = cells.map(withoutBrackets).filter((cell) => cell !== '' && cell !== '-')
  const areBracketed = cells.every((cell) => cell === '' || withoutBrackets(cell) !== cell)
  if (filled.some(isValue) || filled.length === 0 || /^(seconds|rpm)$/i.test(cells.join()))
    return false
  return areBracketed || 2 * filled.filter(isUnit).length > filled.length
}

function isHeader(cells: string[]): boolean {
  const isName = (cell: string) => /[\p{L}#]/u.test(cell) && !isValue(cell) && !isPlaceholder(cell)
  if (cells.length === 1 && /: /.test(cells[0])) return false
  if (cells.every(Boolean) && timeLabel(splitLabel(cells[0]))) return true
  return cells.some(isName) && !cells.some(isValue) && cells.slice(1).every(Boolean)
}

function isDamagedRow(cells: string[], columns: number[]): boolean {
  const isKey =
    columns[0] === 0 && /^\P{N}*\p{L}\P{N}*$|:$/u.test(cells[0]) && !isPlaceholder(cells[0])
  const held = columns.map((column) => cells[column] ?? '')
  return !isKey && held.some((cell) => isValue(cell) || isPlaceholder(cell))
}

/** Reading on without a header that gives units or times would drop the checks that they allow. */
function checkNoLostHeader(
  lines: Line[],
  last: Line,
  columns: number[],
  namesOf: (line: Line) => string[],
) {
  const lost = lines.findLast((line) => {
    const labels = namesOf(line).filter(Boolean).map(splitLabel)
    const isTelling = labels.some((label) => isUnit(label.unit ?? '') || timeLabel(label))
    return labels.length > 1 && isTelling && !line.cells.some((cell) => /^\d|: |:$/.test(cell))
  })
  if (!lost) return
  const count = namesOf(lost).filter(Boolean).length
  throw new UserError(
    lost === last
      ? `The header on line ${lost.index + 1} names ${count} columns, but the rows have ${columns.at(-1)! + 1}.`
      : `Line ${last.index + 1}, below the header, is not a row of numbers.`,
    'Make each row match the header. With decimal commas, separate the columns by semicolons.',
  )
}

/** Where spaces separate the columns they also stand inside names, as in "Time (s)". */
function headerCells(line: string, separator: Separator, width: number): string[] {
  const text = line.replace(/^(#|%|\/\/) ?(?=[\p{L} "])/u, '')
  if (separator !== ' ') {
    const cells = splitCells(text, separator)
    return cells.slice(0, filledWidth(cells))
  }
  const words = splitCells(text, ' ')
  const withUnits = text.match(/[^\s([]+( ?[([][^)\]]*[)\]])?/g) ?? []
  const phrases = text.trim().split(/\s{2,}|\t|(?<=[)\]]) /)
  const fitting = [words, withUnits, phrases].find((cells) => cells.length === width)
  return fitting?.every((cell, at) => at === 0 || !/^[([]/.test(cell) || /^[([]/.test(fitting[0]))
    ? fitting
    : [text]
}

function labelOf(name = '', unitCell = ''): Label {
  const label = splitLabel(name)
  const unit = withoutBrackets(unitCell)
  if (unit === '' || unit === '-' || unit === label.unit) {
    // Brackets around something else, as in "Accel (drive end)", are part of the name.
    const isName = label.unit !== null && !isUnit(label.unit) && !timeLabel(label)
    return isName ? { ...label, name } : label
  }
  if (label.unit === null || !isUnit(label.unit)) return { name, unit }
  const same =
    parseUnit(unit) !== null
      ? parseUnit(unit) === parseUnit(label.unit)
      : secondsIn(unit) === secondsIn(label.unit)
  return same ? label : { ...label, unit: `${label.unit} or ${unit}` }
}

function findMark(examples: string[][], lines: string[], separator: Separator): DecimalMark {
  const hasCommas = examples.some((row) => row.some((cell) => cell.includes(',') && isNumber(cell)))
  if (!hasCommas && separator === ',') return '.'
  const proven =
    provenMark(examples.flat()) ?? provenMark(lines.flatMap((line) => splitCells(line, separator)))
  // Semicolons come from countries that write decimal commas.
  return proven ?? (hasCommas && separator === ';' ? ',' : '.')
}

const withoutBrackets = (cell: string) => cell.replace(/^[([](.*)[)\]]$/, '$1').trim()
const filledWidth = (cells: string[]) => cells.findLastIndex(Boolean) + 1
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]
