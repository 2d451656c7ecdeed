import { UserError } from '../user-error.ts'
import { allBytes, damaged, type File } from './file.ts'
import { checkLimit } from './limits.ts'
import { listZip } from './xlsx/zip.ts'

/** Excel shows a clock time without a date on its day zero: in 1899, or 1904 on old Macs. */
const FIRST_REAL_YEAR = 1905

export interface Sheet {
  name: string
  /**
   * From row 1 on, all equally wide. Each cell is text as a CSV would hold it: empty, a number
   * with a decimal point, or a date such as "2024-03-14 10:30:00", which has no zone.
   */
  rows: string[][]
}

/** Every sheet of an xlsx workbook, in order. A formula gives the value saved with it. */
export async function readSheets(file: File): Promise<Sheet[]> {
  checkLimit(file.size, 'bytes of workbook')
  const archive = allBytes(file)
  checkWorkbook(archive)
  const { default: readWorkbook } = await import('read-excel-file/universal')
  const sheets = await readWorkbook(new Uint8Array(archive).buffer).catch(() => {
    throw damaged('its sheets cannot be read')
  })
  // A sheet that is only a chart comes without data.
  return sheets
    .filter(({ data }) => data)
    .map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }))
}

/** The library trusts a workbook's sizes and addresses, and checks no checksum. */
function checkWorkbook(archive: Buffer): void {
  const parts = listZip(archive).filter(({ name }) => /\.xml(\.rels)?$/.test(name))
  if (!parts.some(({ name }) => name === 'xl/workbook.xml')) {
    throw new UserError(
      'This is a zip archive, but no xlsx workbook.',
      'Unpack it and import the files inside, or save it as xlsx or CSV.',
    )
  }
  const size = parts.reduce((sum, part) => sum + part.size, 0)
  checkLimit(size, 'bytes of workbook')
  let cells = 0
  for (const part of parts) {
    cells += cellsSpanned(part.expand().toString('latin1'))
    checkLimit(cells, 'cells')
  }
}

/** Empty cells count too, since the library fills them in. */
function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, 1]
  const address = /<(?:\w{1,20}:)?(?:row|c)\s(?:[^<>]{0,400}?\s)?r\s*=\s*["']([A-Z]*)([^"']{0,40})/g
  for (const [, letters, row] of xml.matchAll(address)) {
    let column = 0
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64
    rows = Math.max(rows, Number(row))
    columns = Math.max(columns, column)
  }
  if (Number.isNaN(rows)) throw damaged('a cell has no proper address')
  return rows * columns
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '')
  if (Number.isNaN(cell.getTime())) return '#DATE!'
  const [date, clock] = cell
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T')
  return cell.getUTCFullYear() < FIRST_REAL_YEAR ? clock : `${date} ${clock}`
}
