import { isWithin, type Span } from './scale.ts'

/** A vertical line on a plot. */
export interface Mark {
  x: number
  label: string
  kind: 'cursor' | 'family' | 'evidence' | 'expected'
}

/** In pixels, at the size that labels are set in. */
const LETTER_WIDTH = 6.2
const LABEL_ROWS = 3

/** The marks on show with the row of each one's label: null where none is free. Earlier ones win. */
export function placed(marks: Mark[], shown: Span, toPixel: (x: number) => number) {
  const rows: Span[][] = Array.from({ length: LABEL_ROWS }, () => [])
  const width = toPixel(shown[1])
  return marks
    .filter(({ x }) => isWithin(x, shown))
    .map((mark) => {
      const pixel = toPixel(mark.x)
      const length = LETTER_WIDTH * mark.label.length + 6
      const flipped = pixel + length > width
      const [from, to] = flipped ? [pixel - length, pixel] : [pixel, pixel + length]
      const row = rows.findIndex((taken) =>
        taken.every(([start, end]) => to <= start || from >= end),
      )
      if (row < 0 || !mark.label) return { ...mark, pixel, flipped, row: null }
      rows[row].push([from, to])
      return { ...mark, pixel, flipped, row }
    })
}
