import writeWorkbook, { type Cell } from 'write-excel-file/node'
import { UserError } from '../user-error.ts'

/** The library builds a sheet in memory, at about 400 bytes a cell. */
const MOST_CELLS = 4e6
const TIME_FORMAT = 'yyyy-mm-dd hh:mm:ss "UTC"'
/** In characters. */
const WIDTHS = { least: 9, most: 48, time: 24 }

/** One sheet, by default headed by the first row's keys. Users' text is stored as text, never as a formula. */
export function toXlsx(
  sheet: string,
  rows: Record<string, unknown>[],
  names = Object.keys(rows[0] ?? {}),
): Promise<Buffer> {
  if (rows.length * names.length > MOST_CELLS) {
    throw new UserError(
      `The table has more than ${MOST_CELLS / 1e6} million cells, which is the limit for a workbook.`,
      'Export it as CSV.',
    )
  }
  const header = names.map((name): Cell => ({ value: name, type: String, fontWeight: 'bold' }))
  const body = rows.map((row) => names.map((name) => cellOf(row[name])))
  const columns = names.map((name) => ({ width: widthFor(name, rows[0]?.[name]) }))
  const options = { sheet, columns, stickyRowsCount: 1, dateFormat: TIME_FORMAT }
  return writeWorkbook([header, ...body], options).toBuffer()
}

function cellOf(value: unknown): Cell {
  // With the format "@", a cell stays text even when it is edited.
  if (typeof value === 'string') return { value: escaped(value), type: String, format: '@' }
  if (typeof value === 'number' && !Number.isFinite(value)) return null
  return (value ?? null) as Cell
}

/**
 * A workbook may spell any character as "_x0041_". Text that looks so is escaped, and so is text such
 * as "constructor", which the library looks up in a plain object and then writes a damaged file.
 */
function escaped(text: string): string {
  const code = (letter: string) => `_x${letter.charCodeAt(0).toString(16).padStart(4, '0')}_`
  return text.replace(text in Object.prototype ? /^./ : /_(?=x[\da-f]{4}_)/gi, code)
}

function widthFor(name: string, example: unknown): number {
  if (example instanceof Date) return WIDTHS.time
  const longest = Math.max(name.length, typeof example === 'string' ? example.length : 0)
  return Math.min(WIDTHS.most, Math.max(WIDTHS.least, longest + 2))
}
