import type { Box } from '../vocabulary.ts'
import { ranked, sampledPixels } from './sampled-pixels.ts'

/** Where one picture's scene lies in another: a point p is at p × scale + shift, in pixels. */
export interface Alignment {
  scale: number
  shiftX: number
  shiftY: number
  /** How well the edges agree there, up to 1. */
  match: number
}

/** The direction of each cell's edge, of a length that rises from 0 to 1 with its strength. */
interface EdgeMap {
  /** Pixels to a cell's side. */
  cell: number
  columns: number
  rows: number
  across: Float32Array
  down: Float32Array
}

/** A picture's edges, from coarse to fine. */
export type Outline = EdgeMap[]

/** Cells along the longer side, at each stage of the search. */
const CELLS = [32, 80, 160]
/** A camera held by hand returns to within this share of the picture, and to these scales. */
const REACH = 0.25
const SCALES = [1, 0.9, 1.11, 0.8, 1.25]
/** Unrelated scenes stay under the first. Over the second, no other place can be better. */
const LEAST_MATCH = 0.5
export const CLOSE_MATCH = 0.9

/** A step of this share of a picture's contrast is a clear edge. */
const EDGE_SHARE = 0.06
/** So is one of this many usual steps between neighbours, most of which are noise. */
const EDGE_OVER_NOISE = 7

/**
 * Edges are measured against the picture's own contrast, and strong ones count little more than
 * clear ones, so a machine that has grown hot still matches itself. `leastEdge` lies above the noise.
 */
export function outlineOf(values: Float32Array, width: number, leastEdge: number): Outline {
  const pixels = sampledPixels(values)
  const sample = pixels.map((at) => values[at])
  const steps = pixels.map((at) => Math.abs(values[at] - values[at + 1]) || 0)
  const contrast = ranked(sample, 0.92) - ranked(sample, 0.08) || 0
  const edge = Math.max(leastEdge, EDGE_SHARE * contrast, EDGE_OVER_NOISE * ranked(steps, 0.5))
  const side = Math.max(width, values.length / width)
  return CELLS.map((cells) => edgesOf(values, width, Math.max(1, Math.round(side / cells)), edge))
}

function edgesOf(values: Float32Array, width: number, cell: number, edge: number): EdgeMap {
  const [columns, rows] = [width, values.length / width].map((side) => Math.floor(side / cell))
  const means = new Float32Array(columns * rows)
  for (let y = 0; y < rows * cell; y++) {
    const rowStart = Math.floor(y / cell) * columns
    for (let x = 0; x < columns * cell; x++) {
      means[rowStart + Math.floor(x / cell)] += values[y * width + x] / (cell * cell)
    }
  }
  const [across, down] = [new Float32Array(means.length), new Float32Array(means.length)]
  for (let row = 1; row < rows - 1; row++) {
    for (let at = row * columns + 1; at < (row + 1) * columns - 1; at++) {
      const stepX = means[at + 1] - means[at - 1] || 0
      const stepY = means[at + columns] - means[at - columns] || 0
      const squared = stepX * stepX + stepY * stepY
      const gain = Math.sqrt(squared) / (squared + edge * edge)
      across[at] = gain * stepX
      down[at] = gain * stepY
    }
  }
  return { cell, columns, rows, across, down }
}

/** For two pictures of one size. Null where they do not show the same scene from the same side. */
export function align(from: Outline, to: Outline): Alignment | null {
  const score = (stage: number, { scale, shiftX, shiftY }: Omit<Alignment, 'match'>) => {
    const match = matchOf(from[stage], to[stage], scale, shiftX, shiftY)
    return { scale, shiftX, shiftY, match }
  }
  const unmoved = score(from.length - 1, { scale: 1, shiftX: 0, shiftY: 0 })
  if (unmoved.match > CLOSE_MATCH) return unmoved

  const { cell, columns, rows } = from[0]
  const [middleX, middleY] = [(cell * columns) / 2, (cell * rows) / 2]
  /** Scales about the middle, so that the scale and the shift can be searched apart. */
  const moved = (start: Alignment, factor: number, byX: number, byY: number) => ({
    scale: start.scale * factor,
    shiftX: start.shiftX + byX + start.scale * (1 - factor) * middleX,
    shiftY: start.shiftY + byY + start.scale * (1 - factor) * middleY,
  })
  const bestAround = (stage: number, start: Alignment, factors: number[], reach: number[]) => {
    let best = score(stage, start)
    const step = from[stage].cell
    for (const factor of factors) {
      for (let y = -reach[1]; y <= reach[1]; y++) {
        for (let x = -reach[0]; x <= reach[0]; x++) {
          const tried = score(stage, moved(start, factor, x * step, y * step))
          if (tried.match > best.match) best = tried
        }
      }
    }
    return best
  }
  const reach = [columns, rows].map((cells) => Math.round(REACH * cells))
  const coarse = bestAround(0, unmoved, SCALES, reach)
  const middling = bestAround(1, coarse, [1, 0.96, 1.04], [2, 2])
  const fine = bestAround(2, middling, [1, 0.985, 1.015], [1, 1])
  const best = fine.match > unmoved.match ? fine : unmoved
  // The finest edges are the first to be lost to noise, or to a slight turn of the camera.
  return Math.max(best.match, middling.match) >= LEAST_MATCH ? best : null
}

/** The cosine between the two maps' edges, where they overlap. */
function matchOf(from: EdgeMap, to: EdgeMap, scale: number, shiftX: number, shiftY: number) {
  const { cell, columns, rows } = from
  let [product, fromPower, toPower] = [0, 0, 0]
  for (let row = 1; row < rows - 1; row++) {
    const toRow = Math.floor((row + 0.5) * scale + shiftY / cell)
    if (toRow < 1 || toRow >= rows - 1) continue
    for (let column = 1; column < columns - 1; column++) {
      const toColumn = Math.floor((column + 0.5) * scale + shiftX / cell)
      if (toColumn < 1 || toColumn >= columns - 1) continue
      const here = row * columns + column
      const there = toRow * columns + toColumn
      product += from.across[here] * to.across[there] + from.down[here] * to.down[there]
      fromPower += from.across[here] ** 2 + from.down[here] ** 2
      toPower += to.across[there] ** 2 + to.down[there] ** 2
    }
  }
  return product / Math.sqrt(fromPower * toPower) || 0
}

export const moveBox = (box: Box, { scale, shiftX, shiftY }: Alignment): Box => ({
  x: box.x * scale + shiftX,
  y: box.y * scale + shiftY,
  width: box.width * scale,
  height: box.height * scale,
})
