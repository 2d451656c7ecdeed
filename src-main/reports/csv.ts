import Papa from 'papaparse'

/** Text that a spreadsheet would run as a formula. Papa's own pattern misses several lines of it. */
const FORMULA = /^[=+\-@\t\r]/

/** CSV in which users' text stays text. The byte-order mark tells Excel that it is UTF-8. */
export function toCsv(rows: (Record<string, unknown> | unknown[])[], columns?: string[]): string {
  const table = columns ? { fields: columns, data: rows } : rows
  return `\ufeff${Papa.unparse(table as typeof rows, { escapeFormulae: FORMULA })}\r\n`
}
