import { celsiusOf } from '../../signal/radiometry.ts'
import { boxStatistics, type Box, type Frame } from '../../vocabulary.ts'
import type { Detection } from '../detector/detect.ts'
import { placesOnPalette } from '../detector/palette.ts'
import { clamp, range, sum } from '../../signal/statistics.ts'

/** Saved models depend on every number in this file: changing one needs a new `FEATURE_VERSION`. */
export interface FrameSettings {
  /** The digest of the detector that the model keeps. */
  detector: string
  /** Whether it learned from temperatures, or from palette pictures. */
  radiometric: boolean
}

/** Where each part lies in a frame's features, as [start, end). Heat is a log rise over the room. */
export const FRAME_PARTS = {
  /** The heat of the top few pixels, of each slice of the pixels, and last the room's temperature. */
  spread: [0, 16],
  /** A grid over the warm part of the scene, row by row, against the top few pixels. */
  shape: [16, 64],
  /** For each region, hottest first: its highest, mean and lowest heat, and its size. */
  regions: [64, 80],
  embedding: [80, 160],
} as const

/** These need no detector, and change little when the camera is held in another place. */
export const FRAME_STATISTICS = FRAME_PARTS.shape[1]

/** How many of the first features are log rises. */
export const RISES = FRAME_PARTS.spread[1] - 1

export const FRAME_FEATURES = FRAME_PARTS.embedding[1]

/** Shares of the pixels, hottest first. A machine seldom fills half a frame, so they are finest there. */
const SLICE_EDGES = [0, 0.003, 0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 0.9, 1]
const TOP_SHARE = 0.03
const ROOM_SHARES = [0.85, 0.95] as const

/** Rises are logarithmic above one step: 1 K, or a hundredth of a palette. */
const STEP = { kelvin: 1, palette: 0.01 }

/** In steps to a unit. The room's temperature follows the seasons, but its shade the camera's span. */
const ROOM_UNIT = { kelvin: 100, palette: 10 }

/** `reach` is in standard deviations of the warm pixels' places; `weight` suits the scaler's floor. */
const GRID = { columns: 8, rows: 6, reach: 2.2, weight: 3 }
const REGIONS = 4

/** Slices of so many pixels are as good as those of all. */
const MOST_SORTED = 8000

export const framePart = (features: Float32Array, name: keyof typeof FRAME_PARTS) =>
  features.subarray(FRAME_PARTS[name][0], FRAME_PARTS[name][1])

/** `regions` are those that made the embedding. */
export function frameFeatures(frame: Frame, { regions, embedding }: Detection): Float32Array {
  const scale = 'rgb' in frame ? 'palette' : 'kelvin'
  const values = 'rgb' in frame ? placesOnPalette(frame.rgb) : celsiusOf(frame)
  const meanBetween = slicesOf(values)
  const room = meanBetween(...ROOM_SHARES)
  const top = Math.max(meanBetween(0, TOP_SHARE) - room, STEP[scale])
  const heat = (value = room) => Math.asinh((value - room) / STEP[scale])
  const within = (box: Box) => boxStatistics(values, frame.width, box)

  const features = new Float32Array(FRAME_FEATURES)
  const slices = SLICE_EDGES.slice(1).map((edge, at) => heat(meanBetween(SLICE_EDGES[at], edge)))
  const roomLevel = room / STEP[scale] / ROOM_UNIT[scale]
  framePart(features, 'spread').set([heat(room + top), ...slices, roomLevel])

  const warm = warmBox(values, frame, room, top)
  framePart(features, 'shape').set(
    cellsOf(warm).map((cell) => (GRID.weight * ((within(cell)?.meanC ?? room) - room)) / top),
  )

  const described = (regions.length > 0 ? regions : [warm])
    .map((box) => {
      const { maxC, meanC, minC } = within(box) ?? {}
      const size = Math.sqrt((box.width * box.height) / values.length)
      return [heat(maxC), heat(meanC), heat(minC), size]
    })
    .sort(([a], [b]) => b - a)
  framePart(features, 'regions').set(
    range(REGIONS).flatMap((at) => described[at] ?? described.at(-1)!),
  )
  framePart(features, 'embedding').set(embedding)
  return features
}

/** Gives the mean of the pixels between two shares, hottest first, of those that have a value. */
function slicesOf(values: Float32Array): (from: number, to: number) => number {
  // An odd step does not keep to the same few columns.
  const step = Math.floor(values.length / MOST_SORTED) | 1
  const sampled = new Float32Array(Math.ceil(values.length / step))
  let count = 0
  for (let at = 0; at < values.length; at += step) {
    if (!Number.isNaN(values[at])) sampled[count++] = values[at]
  }
  const sorted = sampled.subarray(0, Math.max(1, count)).sort().reverse()
  return (from, to) => {
    const slice = sorted.subarray(Math.floor(from * sorted.length), Math.ceil(to * sorted.length))
    return sum(slice) / slice.length
  }
}

/** Around the pixels that rise more than about half as far as the top few. It may leave the frame. */
function warmBox(values: Float32Array, { width, height }: Frame, room: number, top: number): Box {
  const [columns, rows] = [new Float64Array(width), new Float64Array(height)]
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      const warmth = clamp((4 * (values[at] - room)) / top - 1.5, 0, 1) || 0
      columns[column] += warmth
      rows[row] += warmth
    }
  }
  const [across, down] = [spanOf(columns), spanOf(rows)]
  return { x: across.start, y: down.start, width: across.length, height: down.length }
}

function spanOf(weights: Float64Array) {
  const total = sum(weights)
  if (total === 0) return { start: 0, length: weights.length }
  const middle = sum(weights.map((weight, at) => weight * (at + 0.5))) / total
  const variance = sum(weights.map((weight, at) => weight * (at + 0.5 - middle) ** 2)) / total
  const reach = GRID.reach * Math.max(1, Math.sqrt(variance))
  return { start: middle - reach, length: 2 * reach }
}

function cellsOf(box: Box): Box[] {
  const [width, height] = [box.width / GRID.columns, box.height / GRID.rows]
  return range(GRID.rows).flatMap((row) =>
    range(GRID.columns).map((column) => ({
      x: box.x + column * width,
      y: box.y + row * height,
      width,
      height,
    })),
  )
}
