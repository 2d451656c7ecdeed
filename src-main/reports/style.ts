import type { Content, CustomTableLayout, Size, TableCell } from 'pdfmake'

/** In points, on A4. */
export const MARGIN = 42
export const TEXT_WIDTH = 595 - 2 * MARGIN

export const COLOURS = {
  text: '#1c2530',
  muted: '#566270',
  faint: '#9aa4af',
  rule: '#dde2e7',
  panel: '#f3f5f7',
  accent: '#1f5f9e',
}

export const heading = (text: string): Content => ({
  text,
  fontSize: 11.5,
  bold: true,
  margin: [0, 13, 0, 4],
})

export const remark = (text: string): Content => ({
  text,
  fontSize: 8,
  color: COLOURS.muted,
  margin: [0, 3, 0, 0],
})

/** Kept on one page. */
export const together = (...stack: Content[]): Content => ({ stack, unbreakable: true })

const RULED: CustomTableLayout = {
  hLineWidth: (line) => (line === 0 ? 0 : 0.5),
  vLineWidth: () => 0,
  hLineColor: () => COLOURS.rule,
  paddingTop: () => 2.5,
  paddingBottom: () => 2.5,
}

/** The first column is text. The others are figures, unless `widths` is given. */
export function table(
  header: string[],
  rows: (string | { text: string; bold: boolean })[][],
  widths?: Size[],
): Content {
  const aligned = (column: number) => (column === 0 || widths ? 'left' : 'right')
  const head = header.map((text, column): TableCell => ({
    text,
    fontSize: 8,
    color: COLOURS.muted,
    alignment: aligned(column),
  }))
  const body = rows.map((row) =>
    row.map((cell, column): TableCell => ({
      ...(typeof cell === 'string' ? { text: cell } : cell),
      alignment: aligned(column),
    })),
  )
  const figureWidth = Math.min(58, 330 / (header.length - 1))
  return {
    table: {
      headerRows: 1,
      dontBreakRows: true,
      widths: widths ?? header.map((_, column) => (column === 0 ? '*' : figureWidth - 4)),
      body: [head, ...body],
    },
    layout: RULED,
    fontSize: 9,
  }
}
