import { LEVELS, type Level } from '../vocabulary.ts'

/** Columns padded to line up. */
export function textTable(header: string[], rows: (string | number | null)[][]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => String(cell ?? '-')))
  const widths = header.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  )
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

export const lines = (...parts: (string | false | null | undefined)[]) =>
  parts.filter((part) => typeof part === 'string').join('\n')

export const levelName = (level: Level | null) => (level === null ? null : LEVELS[level].name)

export { isoTime } from '../reports/wording.ts'

export const simulatedNote = (simulated: boolean) => simulated && 'This data is simulated.'
