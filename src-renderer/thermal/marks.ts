import { boxStatistics } from '../../src-main/api/constants.ts'
import type { Box, FrameStatistics, Thermogram } from '../../src-main/api/constants.ts'
import { clamp } from '../charts/scale.ts'

/** A pixel's column and row. */
export interface Point {
  x: number
  y: number
}

/** From where the pointer went down to where it is. */
export interface Stroke {
  from: Point
  to: Point
}

export type MarkKind = 'spot' | 'line' | 'box'

/** What the user put on the picture with a measuring tool. */
export interface Mark extends Stroke {
  kind: MarkKind
  name: string
}

/** Takes in the pixels at both ends. */
export const boxOf = ({ from, to }: Stroke): Box => ({
  x: Math.min(from.x, to.x),
  y: Math.min(from.y, to.y),
  width: Math.abs(to.x - from.x) + 1,
  height: Math.abs(to.y - from.y) + 1,
})

export const isClick = ({ from, to }: Stroke) => from.x === to.x && from.y === to.y

/** NaN where the picture has none. */
export function temperatureAt(picture: Thermogram, { x, y }: Point): number {
  const isInside = x < picture.width && y < picture.height
  return 'celsius' in picture && isInside ? picture.celsius[y * picture.width + x] : NaN
}

/** Each pixel under a line, as its distance from the start in pixels and its temperature. */
export function profileOf(picture: Thermogram, { from, to }: Stroke): [number, number][] {
  const [across, down] = [to.x - from.x, to.y - from.y]
  const steps = Math.max(1, Math.abs(across), Math.abs(down))
  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / steps
    const point = { x: Math.round(from.x + share * across), y: Math.round(from.y + share * down) }
    return [share * Math.hypot(across, down), temperatureAt(picture, point)]
  })
}

export const figuresIn = (picture: Thermogram, box: Box) =>
  'celsius' in picture ? boxStatistics(picture.celsius, picture.width, box) : null

export function figuresOf(picture: Thermogram, mark: Mark): FrameStatistics | null {
  if (mark.kind !== 'line') return figuresIn(picture, boxOf(mark))
  const along = Float32Array.from(profileOf(picture, mark), ([, celsius]) => celsius)
  return boxStatistics(along, along.length)
}

const holds = ({ x, y, width, height }: Box, point: Point) =>
  point.x >= x - 0.5 && point.x < x + width && point.y >= y - 0.5 && point.y < y + height

/** The smallest of the boxes that hold a point, or -1. */
export function boxAt(boxes: Box[], point: Point): number {
  const holding = boxes.filter((box) => holds(box, point))
  return boxes.indexOf(holding.sort((a, b) => a.width * a.height - b.width * b.height)[0])
}

/** What a stroke makes of a box: from a corner it resizes, from within it moves if `movable`. Else null. */
export function reshaped(
  box: Box,
  { from, to }: Stroke,
  picture: Thermogram,
  movable = true,
): Box | null {
  const reach = Math.min(picture.width / 60, box.width / 3, box.height / 3)
  const columns = [box.x, box.x + box.width - 1]
  const rows = [box.y, box.y + box.height - 1]
  const column = columns.findIndex((x) => Math.abs(x - from.x) <= Math.max(1, reach))
  const row = rows.findIndex((y) => Math.abs(y - from.y) <= Math.max(1, reach))
  if (column >= 0 && row >= 0)
    return boxOf({ from: { x: columns[1 - column], y: rows[1 - row] }, to })
  if (!movable || !holds(box, from)) return null
  return {
    ...box,
    x: clamp(box.x + to.x - from.x, [0, picture.width - box.width]),
    y: clamp(box.y + to.y - from.y, [0, picture.height - box.height]),
  }
}
