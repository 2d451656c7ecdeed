import type { Box, Region } from '../../vocabulary.ts'
import { clamp } from '../../signal/statistics.ts'

export interface Size {
  width: number
  height: number
}

export const areaOf = ({ width, height }: Size) => width * height

/** The part of a box that lies in a picture. It may be empty. */
export function clipBox(box: Box, picture: Size): Box {
  const x = clamp(box.x, 0, picture.width)
  const y = clamp(box.y, 0, picture.height)
  return {
    x,
    y,
    width: Math.max(0, Math.min(box.x + box.width, picture.width) - x),
    height: Math.max(0, Math.min(box.y + box.height, picture.height) - y),
  }
}

/** Intersection over union. */
export function overlap(one: Box, other: Box): number {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x)
  if (width <= 0) return 0
  const height = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y)
  if (height <= 0) return 0
  return (width * height) / (areaOf(one) + areaOf(other) - width * height)
}

export const bestFirst = (one: Region, other: Region) => other.score - one.score

/** Non-maximum suppression: the best regions, none overlapping a better one by over `limit`. */
export function suppress(regions: readonly Region[], limit: number, most = Infinity): Region[] {
  const kept: Region[] = []
  for (const region of regions.toSorted(bestFirst)) {
    if (kept.length === most) break
    if (kept.every((better) => overlap(better, region) <= limit)) kept.push(region)
  }
  return kept
}

export const centreOf = ({ x, y, width, height }: Box) => ({ x: x + width / 2, y: y + height / 2 })

export function boxAround(x: number, y: number, width: number, height: number): Box {
  return { x: x - width / 2, y: y - height / 2, width, height }
}

/** Brings typical offsets near one. */
const OFFSET_GAIN = 2

/** A box may grow or shrink by at most e² at a stage. */
const MOST_GROWTH = 2

/** How to get from `from` to `to`: the centre's shift in sides, and the sides' log ratios. */
export function offsetsBetween(from: Box, to: Box): number[] {
  const [start, end] = [centreOf(from), centreOf(to)]
  return [
    (OFFSET_GAIN * (end.x - start.x)) / from.width,
    (OFFSET_GAIN * (end.y - start.y)) / from.height,
    OFFSET_GAIN * Math.log(to.width / from.width),
    OFFSET_GAIN * Math.log(to.height / from.height),
  ]
}

/** The inverse of `offsetsBetween`. */
export function moveBox(from: Box, offsets: ArrayLike<number>): Box {
  const { x, y } = centreOf(from)
  const growth = (offset: number) =>
    Math.exp(clamp(offset / OFFSET_GAIN, -MOST_GROWTH, MOST_GROWTH))
  return boxAround(
    x + (from.width * offsets[0]) / OFFSET_GAIN,
    y + (from.height * offsets[1]) / OFFSET_GAIN,
    from.width * growth(offsets[2]),
    from.height * growth(offsets[3]),
  )
}
