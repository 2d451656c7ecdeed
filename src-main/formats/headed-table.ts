import Papa from 'papaparse'
import { UserError } from '../user-error.ts'
import { openFile, textBlocks, type File } from './file.ts'
import { quote } from './number.ts'

export interface TableRow<Column extends string> {
  line: number
  /** Trimmed, and with any formula guard still on. A column that the table lacks has no key. */
  cells: Partial<Record<Column, string>>
  /** Why its cells cannot be trusted. */
  problem: UserError | null
}

export interface HeadedTable<Column extends string> {
  rows: TableRow<Column>[]
  /** Of each column that was found: its header as written, with its unit from a row below. */
  headers: Partial<Record<Column, string>>
  /** The headers that name no column, or one that a better header names. */
  passedOver: string[]
}

export interface Headings<Column extends string> {
  /** What the table is, for messages. */
  title: string
  /**
   * Each column's spellings, the best first. They are patterns for a whole header in lower case,
   * whose words and digits are parted by single spaces. What stands in brackets is left out if need be.
   */
  columns: Record<Column, string[]>
  /** The header row names at least one of these. */
  keys: NoInfer<Column>[]
}

interface Line {
  line: number
  cells: string[]
  isBroken?: boolean
}

/** Tab comes first, so that a lone column keeps the commas in its names. */
const SEPARATORS = ['\t', ',', ';', '|']
const MOST = { bytes: 20e6, rows: 50_000, linesAboveHeader: 100, brokenLines: 100 }
const UNIT_CELL = /^([([].*[)\]]|-?|rpm|1\/min|hz|k?[wv]|hp|a|days?|mm(\/s)?)$/i

/** A table of records that people keep, as CSV or xlsx. Of a workbook, the sheet that fits best. */
export async function readHeadedTable<Column extends string>(
  path: string,
  { title, columns, keys }: Headings<Column>,
): Promise<HeadedTable<Column>> {
  const file = openFile(path)
  if (file.size > MOST.bytes) throw tooLarge(`${MOST.bytes / 1e6} MB`)
  const placesIn = columnFinder(columns)
  const [best] = (await readingsOf(file))
    .flatMap(({ opening, all }) =>
      opening.map((header) => ({ header, all, places: placesIn(header.cells) })),
    )
    .filter(({ places }) => keys.some((key) => places.has(key)))
    .sort((a, b) => b.places.size - a.places.size)
  if (!best) {
    throw new UserError(
      `The ${title} has no column headed "${keys[0]}".`,
      'Give it a header row that names its columns, and save it as CSV or xlsx.',
    )
  }
  const { header, places } = best
  checkHeader(header, [...places.values()])
  const body = best
    .all()
    .filter(({ line, cells }) => line > header.line && cells.join() !== header.cells.join())
  if (body.length > MOST.rows) throw tooLarge(`${MOST.rows.toLocaleString('en')} rows`)
  const units = isUnitRow(body[0], places.get(keys[0])) ? body.shift()!.cells : []
  const labels = header.cells.map((cell, at) => `${cell} ${units[at] ?? ''}`.trim())
  const pick = (cells: string[]) =>
    Object.fromEntries([...places].map(([column, at]) => [column, cells[at] ?? '']))
  const problemOf = problemFinder(header, body)
  const used = new Set(places.values())
  return {
    rows: body.map((row) => ({ line: row.line, cells: pick(row.cells), problem: problemOf(row) })),
    headers: pick(labels),
    passedOver: header.cells.filter((cell, at) => cell && !used.has(at)),
  } as HeadedTable<Column>
}

const tooLarge = (limit: string) =>
  new UserError(`The table has more than ${limit}, which is the limit.`, 'Split it into parts.')

/** A header as its spellings are matched, so that "Asset_No." and "AssetNo" are "asset no". */
export const headerWords = (header: string) =>
  header
    .normalize('NFKC')
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replaceAll('#', ' no ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()

/** Gives the place in a row of each column that it names. No cell serves two columns. */
export function columnFinder<Column extends string>(columns: Record<Column, string[]>) {
  const spellings = Object.entries<string[]>(columns)
    .flatMap(([column, patterns]) =>
      patterns.map((pattern, rank) => ({ column, rank, pattern: new RegExp(`^(${pattern})$`) })),
    )
    .sort((a, b) => a.rank - b.rank)
  return (cells: string[]) => {
    const places = new Map<Column, number>()
    const whole = cells.map((cell) => cell.slice(0, 200))
    for (const headers of [whole, whole.map((cell) => cell.replace(/[([].*/s, ''))]) {
      const words = headers.map(headerWords)
      for (const { column, pattern } of spellings) {
        const at = words.findIndex(
          (one, at) => pattern.test(one) && ![...places.values()].includes(at),
        )
        if (at >= 0 && !places.has(column as Column)) places.set(column as Column, at)
      }
    }
    return places
  }
}

function checkHeader({ line, cells }: Line, places: number[]): void {
  const words = cells.map(headerWords)
  const twice = places.find((at) => words.lastIndexOf(words[at]) !== at)
  if (twice === undefined) return
  throw new UserError(`Line ${line} has two ${quote(cells[twice])} columns.`, 'Remove one of them.')
}

const isUnitRow = (row: Line | undefined, key = 0) =>
  row &&
  !row.isBroken &&
  !/^\w/.test(row.cells[key] ?? '') &&
  row.cells.every((cell) => UNIT_CELL.test(cell))

/** A separator within a value moves the later cells on, which shows even if the last is empty. */
function problemFinder(header: Line, body: Line[]) {
  const shortest = body.reduce((least, { cells }) => Math.min(least, cells.length), Infinity)
  const width = Math.max(header.cells.length, body.length > 1 ? shortest : 0)
  return ({ cells, isBroken }: Line) => {
    if (isBroken) return new UserError('The row has a stray quotation mark.', 'Close or remove it.')
    if (cells.length <= width && !cells.slice(header.cells.length).some(Boolean)) return null
    return new UserError(
      'The row has more cells than the header.',
      'Put quotation marks around a value that holds the separator.',
    )
  }
}

/** Each way in which the file may be a table: a sheet, or its text under a separator. */
async function readingsOf(file: File): Promise<{ opening: Line[]; all(): Line[] }[]> {
  if (file.head.toString('latin1', 0, 4) === 'PK\x03\x04') {
    const { readSheets } = await import('./xlsx/sheets.ts')
    return readSheets(file).map(({ rows }) => {
      const lines = rows.map((cells, at) => ({ line: at + 1, cells })).filter(holdsAnything)
      return { opening: lines.slice(0, MOST.linesAboveHeader), all: () => lines }
    })
  }
  const lines = [...textBlocks(file)].join('').split('\n')
  return SEPARATORS.map((separator) => ({
    opening: splitLines(lines.slice(0, MOST.linesAboveHeader), separator),
    all: () => splitLines(lines, separator),
  }))
}

/** A rule of dashes, as printed reports have, is as empty as a blank row. */
const holdsAnything = ({ cells }: Line) => cells.some((cell) => !/^([-=_*`]{3,})?$/.test(cell))

/** Reading starts again below a stray quotation mark, which would swallow the rows after it. */
function splitLines(lines: string[], delimiter: string): Line[] {
  const rows: Line[] = []
  for (let [next, broken] = [1, 0]; next <= lines.length; broken++) {
    if (broken > MOST.brokenLines) throw tooLarge(`${MOST.brokenLines} stray quotation marks`)
    const text = lines.slice(next - 1).join('\n')
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' })
    for (const fields of data.slice(0, errors[0]?.row)) {
      rows.push({
        line: next,
        cells: fields.map((cell) => cell.replace(/^ +"(.*)"$/, '$1').trim()),
      })
      next += fields.join('').split('\n').length
    }
    if (errors.length === 0) break
    rows.push({ line: next, cells: lines[next++ - 1].split(delimiter), isBroken: true })
  }
  return rows.filter(holdsAnything)
}
