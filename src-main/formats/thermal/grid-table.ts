import { UserError } from '../../user-error.ts'
import type { TemperatureUnit } from '../../vocabulary.ts'
import { quote } from '../number.ts'
import { filledWidth, isPlaceholder, splitCells } from '../text/cells.ts'
import { findSeparator } from '../text/separator.ts'
import { checkSize, type Size } from './picture.ts'

export interface GridTable extends Size {
  /** The lines above the numbers. */
  header: string[]
  /** Its columns have names of their own, as a logger's channels do. */
  hasNamedColumns: boolean
  /** Row by row, with NaN for an empty cell. A ragged row or a stray word is refused unless `lenient`. */
  values(options?: { lenient: boolean }): Float64Array
}

const DEGREE = '(?:[°º˚]|\\bdeg(?:rees?)?\\.?) ?'
const UNIT_SPELLINGS: [TemperatureUnit, RegExp][] = [
  ['°C', unitPattern('C', 'celsius|℃')],
  ['°F', unitPattern('F', 'fahrenheit|℉')],
  ['K', unitPattern('K', 'kelvin')],
]

function unitPattern(letter: string, words: string): RegExp {
  const afterLabel = `(?<![a-z])units?\\b[\\s:=,;"]*${letter}\\b`
  return new RegExp(`${DEGREE}${letter}\\b|[([]${letter}[)\\]]|${afterLabel}|${words}`, 'i')
}

/** A header gives the room's temperature too, perhaps in another unit than the pixels'. */
const OF_SOMETHING_ELSE = /refl|atmos|ambient|\bair\b|optics|window|background|range|netd|sensitiv/i

export function unitInHeader(header: string[]): TemperatureUnit | undefined {
  const lines = header.filter((line) => !OF_SOMETHING_ELSE.test(line))
  const named = UNIT_SPELLINGS.filter(([, pattern]) => lines.some((line) => pattern.test(line)))
  return named.length === 1 ? named[0][0] : undefined
}

/** No scene warms by exactly one degree a pixel for this long. */
const SURE_COUNT = 8

/** No temperature has a thousands separator, so a comma within a cell is a decimal one. */
const numberIn = (cell = '') =>
  /\d/.test(cell) ? Number(cell.replace(',', '.').replace('−', '-')) : NaN

const countNumbers = (cells: string[]) =>
  cells.reduce((count, cell) => count + Number(Number.isFinite(numberIn(cell))), 0)

const stepsByOne = (cells: string[]) =>
  cells.length > 1 &&
  cells.every((cell, at) => Math.abs(numberIn(cell) - numberIn(cells[0]) - at) < 1e-6)

/** Numbers of rows or columns that start elsewhere, or have decimals, show beside the `next` ones. */
const isCounting = (cells: string[], next: string[]) =>
  stepsByOne(cells) &&
  (/^[01]$/.test(cells[0]) ||
    (cells.length >= SURE_COUNT && Number.isInteger(numberIn(cells[0])) && !stepsByOne(next)))

/** Finds the block of numbers among titles, footers, and numbered rows and columns. */
export function findGrid(lines: string[]): GridTable {
  const { separator } = findSeparator(lines)
  const rows = lines.map((line) => splitCells(line, separator))
  const numbers = rows.map(countNumbers)
  const most = numbers.reduce((a, b) => Math.max(a, b))
  if (most === 0) throw notAGrid('The file holds no temperatures.')
  const isData = (count: number) => count > most / 2
  let first = numbers.findIndex(isData)
  // A last row that was cut short still belongs to the grid.
  let end = numbers.findLastIndex(isData) + 1
  if (numbers[end] > 0 && numbers[end] >= filledWidth(rows[end]) - 1 && !/\p{L}/u.test(lines[end]))
    end++
  const [top, next = []] = rows.slice(first, first + 2).map((row) => row.slice(0, filledWidth(row)))
  if (isCounting(top, next.slice(1)) || isCounting(top.slice(1), next.slice(1))) first++

  const body = rows
    .slice(first, end)
    .map((cells, at) => ({ cells, line: first + at + 1 }))
    .filter(({ line }) => lines[line - 1].trim() !== '')
  const [leading, second] = [0, 1].map((column) => body.map(({ cells }) => cells[column]))
  const left = isCounting(leading, second) || countNumbers(leading) === 0 ? 1 : 0
  const right = body.reduce((widest, { cells }) => Math.max(widest, filledWidth(cells)), 0)
  const size = { width: right - left, height: body.length }
  const names = rows[first - 1]?.filter((cell) => /\p{L}/u.test(cell)) ?? []
  const areNumbered = names.slice(1).every((name) => /^(col(umn)?|x|v)[ _]?\d+$/i.test(name))

  function values({ lenient } = { lenient: false }) {
    checkSize(size)
    const grid = new Float64Array(size.width * size.height)
    body.forEach(({ cells, line }, row) => {
      const refuse = (problem: string) => {
        if (!lenient) throw notAGrid(`Line ${line} ${problem}.`)
      }
      if (cells.length < right) refuse(`has ${cells.length} cells, where others have ${right}`)
      if (row > 0 && /^frame\b/i.test(cells[0])) refuse('starts a new frame')
      for (let column = 0; column < size.width; column++) {
        const cell = cells[left + column] ?? ''
        const value = numberIn(cell)
        if (Number.isNaN(value) && cell !== '' && !isPlaceholder(cell)) {
          refuse(`holds ${quote(cell)}, which is no temperature`)
        }
        grid[row * size.width + column] = value
      }
    })
    return grid
  }

  const hasNamedColumns = names.length > size.width / 2 && !areNumbered
  return { ...size, header: lines.slice(0, Math.max(0, first)), hasNamedColumns, values }
}

const notAGrid = (reason: string) =>
  new UserError(reason, 'Export one frame to a file, with one temperature for each pixel.')
