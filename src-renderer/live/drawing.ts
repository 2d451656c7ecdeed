import { FONT } from '../charts/axes.ts'
import type { Palette } from '../shell/palettes.ts'

/** A canvas, in CSS pixels. */
export interface Sheet {
  pen: CanvasRenderingContext2D
  width: number
  height: number
  palette: Palette
}

/** The least of 1, 2, 5, 10 and so on that is at least `value`. */
export function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value))
  return decade * [1, 2, 5, 10].find((step) => step * decade >= value * (1 - 1e-9))!
}

/** A scale that grows at once and shrinks only when far too large, so that it does not pump. */
export function steadyScale(before: number | undefined, peak: number): number {
  if (!(peak > 0)) return before ?? 1
  return before && peak <= before && peak > before / 4 ? before : roundUp(peak)
}

export function label(
  { pen, palette }: Sheet,
  text: string,
  x: number,
  y: number,
  align: CanvasTextAlign,
) {
  Object.assign(pen, { font: `11px ${FONT}`, fillStyle: palette.muted, textAlign: align })
  pen.textBaseline = 'middle'
  pen.fillText(text, x, y)
}

export function rule({ pen, palette }: Sheet, x: number, y: number, width: number, height: number) {
  pen.fillStyle = palette.line
  pen.fillRect(Math.round(x), Math.round(y), width, height)
}
