/** About a megabyte of a usual table. */
const BLOCK_ROWS = 20_000

/** A sheet's rows as blocks of tab-separated text, a line for each row. */
export function* sheetText(rows: string[][]): Generator<string> {
  for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
    const block = rows.slice(first, first + BLOCK_ROWS)
    yield block.map((cells) => `${cells.map(onOneLine).join('\t')}\n`).join('')
  }
}

function onOneLine(cell: string): string {
  const text = cell.replace(/[\t\r\n]+/g, ' ')
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text
}
