import type { Content, ContentText, CustomTableLayout, TableCell } from 'pdfmake/interfaces'
import { LEVEL_COLOURS, LEVELS, type Level } from '../vocabulary.ts'

/** In points, on either paper. */
export const TEXT_WIDTH = 510

export const COLOURS = {
  text: '#1c2530',
  muted: '#566270',
  faint: '#9aa4af',
  rule: '#dde2e7',
  panel: '#f3f5f7',
  accent: '#1f5f9e',
  warning: '#8a4b00',
}

export const NONE = '–'

export const heading = (text: string): ContentText => ({
  text,
  fontSize: 12.5,
  bold: true,
  color: COLOURS.accent,
  margin: [0, 16, 0, 3],
})

export const subheading = (text: string): ContentText => ({
  text,
  fontSize: 10,
  bold: true,
  margin: [0, 9, 0, 2],
})

export const remark = (text: string): ContentText => ({
  text,
  fontSize: 8,
  color: COLOURS.muted,
  margin: [0, 3, 0, 0],
})

/** Kept on one page, so it must be shorter than one. */
export const together = (...stack: Content[]): Content => ({ stack, unbreakable: true })

/** The heading stays with the first of `parts`. Without any there is no section. */
export const section = (title: string, [first, ...others]: Content[]): Content =>
  first ? [together(heading(title), first), ...others] : []

/** White on the level's colour would be too faint, but for the darkest. */
export const levelColours = (level: Level | null) => ({
  fillColor: level === null ? COLOURS.rule : LEVEL_COLOURS[level],
  color: level === 3 ? 'white' : '#10161d',
})

export const levelTitle = (level: Level | null) =>
  level === null ? 'No level' : LEVELS[level].name

export const levelCell = (level: Level | null): ContentText => ({
  ...levelColours(level),
  text: levelTitle(level),
  bold: true,
  alignment: 'center',
})

const RULED: CustomTableLayout = {
  hLineWidth: (line) => (line === 0 ? 0 : 0.5),
  vLineWidth: () => 0,
  hLineColor: () => COLOURS.rule,
  paddingTop: () => 3,
  paddingBottom: () => 2,
}

/** Left and right of a cell together. */
export const PADDING = 8

/** One column has no width, and takes the rest. */
export type Column = [title: string, width?: number, alignment?: 'right']
export type Cell = string | ContentText

export const figureColumns = (titles: string[], width: number) =>
  titles.map((title): Column => [title, width, 'right'])

/** The header is repeated on each page, and no row is split. */
export function table(columns: Column[], rows: Cell[][]): Content {
  const rest = columns.reduce((left, [, width = 0]) => left - width - PADDING, TEXT_WIDTH)
  const header = columns.map(([text]) => ({ text, fontSize: 7.5, color: COLOURS.muted }))
  const body = [header, ...rows].map((row) =>
    row.map((cell, at): TableCell => ({
      alignment: columns[at][2] ?? 'left',
      ...(typeof cell === 'string' ? { text: cell } : cell),
    })),
  )
  const widths = columns.map(([, width]) => width ?? rest)
  return {
    table: { headerRows: 1, keepWithHeaderRows: 1, dontBreakRows: true, widths, body },
    layout: RULED,
    fontSize: 8.5,
  }
}

/** A table that may run over pages, under a title that is never left alone at the foot of one. */
export const titledTable = (title: ContentText, columns: Column[], rows: Cell[][]): Content =>
  rows.length === 0 ? [] : [{ ...title, headlineLevel: 1 }, table(columns, rows)]

/** Names with their texts, leaving out those that have none. */
export function facts(rows: [name: string, text: Cell | null | false][], nameWidth = 70): Content {
  return rows.flatMap(([name, text]) =>
    text
      ? {
          columns: [{ text: name, color: COLOURS.muted, width: nameWidth }, text],
          fontSize: 9,
          marginBottom: 3.5,
        }
      : [],
  )
}
