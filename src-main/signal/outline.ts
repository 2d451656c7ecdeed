import { ranked, sampledPixels } from './sampled-pixels.ts'

/** The direction of each cell's edge, of a length that rises from 0 to 1 with its strength. */
export interface EdgeMap {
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
