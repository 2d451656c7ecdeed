import { UserError } from '../../user-error.ts'
import { checkLimit } from '../limits.ts'
import { isNumber, provenMark, readNumber, type DecimalMark } from '../number.ts'
import type { Origin } from '../recording.ts'
import { filledWidth, isValue, splitCells, type Separator } from './cells.ts'
import { findHeader, isColumnCount, type Line } from './header.ts'
import { splitLabel, type Label } from './labels.ts'
import { findScopeHeader } from './oscilloscope.ts'
import { originIn, readProperties, type Property } from './properties.ts'
import { findSeparator } from './separator.ts'

/** How a table is written, as its first lines show. */
export interface Layout {
  separator: Separator
  mark: DecimalMark
  /** How many lines stand above the first row of values. */
  linesAbove: number
  /** Rows that stand further apart have lost a sample: in one column, an empty cell is a blank line. */
  mostLinesApart: number
  /** A row with fewer cells than the first, or values beyond the second, has shifted. */
  widths: [number, number]
  /** One a column; the name is empty where there is no header. */
  labels: Label[]
  properties: Property[]
  /** The cells of the first few rows, then of a few later ones. */
  examples: string[][]
}

export type Spelling = Partial<Pick<Layout, 'separator' | 'mark'>>

const FIRST_ROWS = 4
const COUNTER_NAME =
  /^(|#|n|i|id|no\.?|nr\.?|index|row|unnamed: 0|(sample|scan)s?[ _]?(no\.?|number|index|\(?#\)?)?)$/i

export function findLayout(lines: string[], known: Spelling): Layout {
  const { separator, probes } = findSeparator(lines, known.separator)
  const probeRows = probes.map((line) => splitCells(line, separator))
  const columns = valueColumns(probeRows)
  const header = findScopeHeader(lines, separator) ?? plainHeader(lines, separator, columns)
  const { linesAbove, properties, columnsBeside } = header
  const examples = lines
    .slice(linesAbove, linesAbove + FIRST_ROWS)
    .map((line) => splitCells(line, separator))
    .filter((cells) => cells.some(Boolean))
    .concat(probeRows)
    .map((cells) => cells.fill('', 0, columnsBeside))
  const fewest = columns.at(-1)! + 1
  const most = Math.max(fewest, header.labels.length, median(probeRows.map(filledWidth)))
  checkLimit(most, 'channels')
  return {
    separator,
    mark: known.mark ?? findMark(examples, lines.slice(linesAbove), separator),
    linesAbove,
    mostLinesApart: most > 1 ? Infinity : evenSpacing(lines.slice(linesAbove)),
    widths: [fewest, most],
    labels: Array.from({ length: most }, (_, at) => header.labels[at] ?? { name: '', unit: null }),
    properties,
    examples,
  }
}

function plainHeader(lines: string[], separator: Separator, columns: number[]) {
  const { above, firstWhole, properties } = splitAtFirstWholeRow(lines, separator, columns)
  const { labels, damagedFrom } = findHeader(above, separator, columns)
  return { labels, linesAbove: damagedFrom ?? firstWhole, properties, columnsBeside: 0 }
}

/** What the lines above a table name. Its heading, which may begin "Machine,Point", is none of them. */
export function originAbove(
  lines: string[],
  { linesAbove, separator, labels }: Pick<Layout, 'linesAbove' | 'separator' | 'labels'>,
): Origin {
  const isHeading = (line: string) =>
    labels[0].name !== '' &&
    splitLabel(splitCells(line, separator)[0] ?? '').name === labels[0].name
  return originIn(
    lines.slice(0, linesAbove).filter((line) => !isHeading(line)),
    separator,
  )
}

/** Whether a column only numbers the rows. */
export function isCounter(
  { labels, examples }: Pick<Layout, 'labels' | 'examples'>,
  index: number,
): boolean {
  const isHeaded = labels.length > 1 && labels.some(({ name }) => name)
  if (!isHeaded || !COUNTER_NAME.test(labels[index].name)) return false
  const numbers = examples.map((row) => readNumber(row[index] ?? '', null))
  return numbers.every(Number.isInteger) && numbers[1] - numbers[0] === 1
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
  for (const [index, text] of lines.entries()) {
    const cells = splitCells(text, separator)
    if (!cells.some(Boolean)) continue
    const stated = /\p{L}/u.test(text) ? readProperties(text, separator) : []
    const isWhole = columns.every((column) => isValue(cells[column] ?? ''))
    if (stated.length > 0) properties.push(...stated)
    else if (!isWhole || (index === 0 && isColumnCount(cells))) above.push({ index, text, cells })
    else return { above, firstWhole: index, properties }
  }
  throw new UserError('The file holds no complete row of numbers.', 'Export the waveform again.')
}

export function findMark(examples: string[][], lines: string[], separator: Separator): DecimalMark {
  const hasCommas = examples.some((row) => row.some((cell) => cell.includes(',') && isNumber(cell)))
  if (!hasCommas && separator === ',') return '.'
  const proven =
    provenMark(examples.flat()) ?? provenMark(lines.flatMap((line) => splitCells(line, separator)))
  // Semicolons come from countries that write decimal commas.
  return proven ?? (hasCommas && separator === ';' ? ',' : '.')
}

/** How many lines apart the rows stand, where blank lines follow every one alike. Otherwise 1. */
function evenSpacing(lines: string[]): number {
  const filled = lines.flatMap((line, index) => (line.trim() ? [index] : []))
  const steps = filled.slice(1).map((index, at) => index - filled[at])
  return steps.length > 1 && steps.every((step) => step === steps[0]) ? steps[0] : 1
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]
