/** As a workbook holds it. A date has no zone: its UTC fields are what the sheet shows. */
export type SheetCell = string | number | boolean | Date | null | undefined

/** About a megabyte of a usual table. */
const BLOCK_ROWS = 20_000

/** A sheet's rows as blocks of tab-separated text, a line for each row. */
export function* sheetText(rows: readonly (readonly SheetCell[])[]): Generator<string> {
  for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
    const block = rows.slice(first, first + BLOCK_ROWS)
    yield block.map((cells) => `${cells.map(quoted).join('\t')}\n`).join('')
  }
}

export function cellText(cell: SheetCell): string {
  if (!(cell instanceof Date)) return String(cell ?? '').replace(/[\t\r\n]+/g, ' ')
  if (Number.isNaN(cell.getTime())) return '#VALUE!'
  const [date, clock] = cell.toISOString().split(/[TZ]/)
  // A time of day without a date lies on the workbook's first day.
  return cell.getUTCFullYear() <= 1904 ? clock : `${date} ${clock}`
}

function quoted(cell: SheetCell): string {
  const text = cellText(cell)
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text
}
