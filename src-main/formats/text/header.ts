import { UserError } from '../../user-error.ts'
import { withoutScaling } from '../scaling.ts'
import { isUnit, parseUnit, secondsIn } from '../units.ts'
import { filledWidth, isPlaceholder, isValue, splitCells, type Separator } from './cells.ts'
import { splitLabel, timeLabel, type Label } from './labels.ts'

export interface Line {
  /** From 0. */
  index: number
  text: string
  cells: string[]
}

export interface Header {
  /** Empty where there is no header. */
  labels: Label[]
  /** The index of the first line of data, if that is a damaged one. */
  damagedFrom: number | null
}

const MATCH_HEADER =
  'Make each row match the header. With decimal commas, separate the columns by semicolons.'

/** A line drawn under a header or a title. */
const RULE = /^\s*[-=_]{3}[-=_\s,;]*$/

/**
 * Walks up from the first whole row of a table with values in `columns`. Rows with a value or a
 * placeholder are damaged data, which must be reported rather than taken for a title.
 */
export function findHeader(above: Line[], separator: Separator, columns: number[]): Header {
  const width = columns.at(-1)! + 1
  const rows = above
    .filter(({ text }) => !RULE.test(text))
    .map((line) => ({ ...line, names: headerCells(line.text, separator, columns) }))
  let units: string[] = []
  let damagedFrom = null
  for (let row = rows.pop(); row && !isColumnCount(row.cells); row = rows.pop()) {
    const { names } = row
    const held = columns.map((column) => names[column] ?? '')
    const isBelowUnits = units.length === 0
    // With nothing above it, "A" is a channel's name.
    const isLetter = rows.length === 0 && held.includes('A') && !held.some(secondsIn)
    if (isBelowUnits && !isLetter && isUnitRow(held)) units = names
    else if (isBelowUnits && isSpoiltValue(held, rows.at(-1)?.names)) damagedFrom = row.index
    else if (isHeader(held)) {
      if (width === 1) checkNamesOneColumn(row)
      return { labels: labelsOf(names, units), damagedFrom }
    } else if (isBelowUnits && isDamagedRow(row.cells, columns)) damagedFrom = row.index
    else {
      checkNoLostHeader([...rows, row], width)
      break
    }
  }
  return { labels: labelsOf([], units), damagedFrom }
}

/** pandas heads unnamed columns 0, 1, 2…, which would read as a spike in the first sample. */
export function isColumnCount(cells: string[]): boolean {
  const names = cells[0] === '' ? cells.slice(1) : cells
  return (cells.length > 2 || cells[0] === '') && names.every((cell, at) => cell === String(at))
}

function isUnitRow(cells: string[]): boolean {
  const filled = cells.map(withoutBrackets).filter((cell) => cell !== '' && cell !== '-')
  if (filled.length === 0 || filled.some(isValue)) return false
  const areBracketed = cells.every((cell) => cell === '' || withoutBrackets(cell) !== cell)
  return areBracketed || 2 * filled.map(withoutScaling).filter(isUnit).length > filled.length
}

/** In a lone column, "about 0.5" would pass for a name, were it not for the "X (g)" above it. */
function isSpoiltValue(cells: string[], namesAbove: string[] = []): boolean {
  const hasFraction = cells.length === 1 && /\d[.,]\d/.test(cells[0].normalize('NFKC'))
  return hasFraction && namesAbove.length === 1 && isTelling(splitLabel(namesAbove[0]))
}

function isHeader(cells: string[]): boolean {
  const isName = (cell: string) => /[\p{L}#]/u.test(cell) && !isValue(cell) && !isPlaceholder(cell)
  if (cells.length === 1) return isName(cells[0]) && !cells[0].includes(': ')
  // An oscilloscope's channels are named by their numbers.
  if (cells.every(Boolean) && timeLabel(splitLabel(cells[0]))) return true
  return isName(cells.at(-1)!) && !cells.some(isValue)
}

function isDamagedRow(cells: string[], columns: number[]): boolean {
  const isWord = (/\p{L}/u.test(cells[0]) && !/\p{N}/u.test(cells[0])) || cells[0].endsWith(':')
  if (columns[0] === 0 && isWord && !isPlaceholder(cells[0])) return false
  return columns.some(
    (column) => isValue(cells[column] ?? '') || isPlaceholder(cells[column] ?? ''),
  )
}

const isTelling = (label: Label) => isUnit(label.unit ?? '') || timeLabel(label) !== null

/** Reading on without a header that gives units or times would drop the checks that they allow. */
function checkNoLostHeader(rows: (Line & { names: string[] })[], width: number): void {
  const lost = rows.findLast(({ names, cells }) => {
    const isProperty = cells.some((cell) => /^\d|: |:$/.test(cell))
    return names.length > 1 && names.map(splitLabel).some(isTelling) && !isProperty
  })
  if (!lost) return
  const last = rows.at(-1)!
  if (lost === last) throw otherWidth(lost, lost.names.length, width)
  throw new UserError(
    `Line ${last.index + 1}, below the header, is not a row of numbers.`,
    MATCH_HEADER,
  )
}

/** A lone column shows no separator, so "Time,X,Y" would pass for its name. "X, drive end" is one. */
function checkNamesOneColumn(line: Line): void {
  const names = splitCells(line.text, line.text.includes(';') ? ';' : ',').filter(Boolean)
  if (names.length < 2 || (names.length === 2 && isUnit(names[1]))) return
  const labels = names.map(splitLabel)
  const isPhrase = /[,;] /.test(line.text) && !labels.some(timeLabel)
  if (!isPhrase || labels.filter(isTelling).length > 1) throw otherWidth(line, names.length, 1)
}

const otherWidth = ({ index }: Line, named: number, width: number) =>
  new UserError(
    `The header on line ${index + 1} names ${named} columns, but the rows have ${width}.`,
    MATCH_HEADER,
  )

/** Where spaces separate the columns they also stand inside names, as in "Time (s)". */
function headerCells(line: string, separator: Separator, columns: number[]): string[] {
  const width = columns.at(-1)! + 1
  const text = line.replace(/^("?)(#(?![A-Z/0]{3,}[!?]|N\/A)|%|\/\/)(?=[\p{L} "]) */u, '$1')
  const cells = splitCells(text, separator)
  if (separator !== ' ') return cells.slice(0, filledWidth(cells))
  const withUnits = text.match(/[^\s([]+( ?[([][^)\]]{0,40}[)\]])?/g) ?? []
  const phrases = text.trim().split(/\s{2,}|\t|(?<=[)\]]) /)
  const ways = text.includes('"') || /^\s*[([]/.test(text) ? [cells] : [withUnits, phrases]
  // One name stands over a date and its clock time, which a space parts.
  const time = ways[0].findIndex((name) => timeLabel(splitLabel(name)))
  if (time >= 0 && !columns.includes(time)) ways.push(ways[0].toSpliced(time, 0, 'Date'))
  return ways.find((names) => names.length === width) ?? (/[)\]]/.test(text) ? phrases : [text])
}

function labelsOf(names: string[], units: string[]): Label[] {
  const length = Math.max(names.length, units.length)
  return Array.from({ length }, (_, at) =>
    labelOf(names[at] ?? '', withoutBrackets(units[at] ?? '')),
  )
}

function labelOf(name: string, unitBelow: string): Label {
  const label = splitLabel(name)
  // Brackets around something else, as in "Accel (drive end)", are part of the name.
  const named = label.unit === null || isTelling(label) ? label : { ...label, name }
  if (unitBelow === '' || unitBelow === '-') return named
  if (label.unit === null || !isUnit(label.unit)) return { ...named, unit: unitBelow }
  const meaning = (unit: string) => parseUnit(unit) ?? secondsIn(unit) ?? unit
  if (meaning(label.unit) === meaning(unitBelow)) return label
  return { ...label, unit: `${label.unit} or ${unitBelow}` }
}

const withoutBrackets = (cell: string) => cell.replace(/^[([](.*)[)\]]$/, '$1').trim()
