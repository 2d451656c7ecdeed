import type { backend_util } from '@tensorflow/tfjs'
import { range } from '../../../signal/statistics.ts'
import type { Graph, Value } from '../graph.ts'
import { type Shape } from '../shape.ts'
import { gather } from './layout.ts'
import { product } from './product.ts'

type Geometry = backend_util.Conv2DInfo
type Matrix = number[][]

/** The side of an output tile. Its input reaches one pixel further all round. */
const TILE = 4

// F(4×4, 3×3) of Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks", 2016:
// Bᵀ, G and Aᵀ, each applied to both axes of a tile.
const INPUT_TRANSFORM = onBothAxes([
  [4, 0, -5, 0, 1, 0],
  [0, -4, -4, 1, 1, 0],
  [0, 4, -4, -1, 1, 0],
  [0, -2, -1, 2, 1, 0],
  [0, 2, -1, -2, 1, 0],
  [0, 4, 0, -5, 0, 1],
])
const FILTER_TRANSFORM = onBothAxes([
  [1 / 4, 0, 0],
  [-1 / 6, -1 / 6, -1 / 6],
  [-1 / 6, 1 / 6, -1 / 6],
  [1 / 24, 1 / 12, 1 / 6],
  [1 / 24, -1 / 12, 1 / 6],
  [0, 0, 1],
])
const OUTPUT_TRANSFORM = onBothAxes([
  [1, 1, 1, 1, 1, 0],
  [0, 1, -1, 2, -2, 0],
  [0, 1, 1, 4, 4, 0],
  [0, 1, -1, 8, -8, 1],
])
const FLIPPED_FILTER_TRANSFORM = FILTER_TRANSFORM.map((row) => row.toReversed())

/**
 * A 3×3 convolution at stride 1 that keeps the image's size, with a quarter of the multiplications
 * and of the memory that patches need. The batch size must be fixed.
 */
export const winogradConvolution = {
  suits(geometry: Geometry): boolean {
    const { filterHeight, filterWidth, strideHeight, strideWidth, padInfo } = geometry
    return (
      [filterHeight, filterWidth].every((size) => size === 3) &&
      [strideHeight, strideWidth].every((stride) => stride === 1) &&
      [padInfo.top, padInfo.bottom, padInfo.left, padInfo.right].every((margin) => margin === 1) &&
      Math.min(geometry.inHeight, geometry.inWidth) >= TILE
    )
  },

  forward(graph: Graph, image: Value, filter: Value, geometry: Geometry): Value {
    const filters = transform(graph, FILTER_TRANSFORM, filter)
    return toImage(graph, product(graph, inputTiles(graph, image), filters), geometry.outShape)
  },

  filterGradient(graph: Graph, image: Value, gradient: Value, geometry: Geometry): Value {
    const gradients = transform(graph, transposed(OUTPUT_TRANSFORM), tiles(graph, gradient, 0))
    const sums = product(graph, inputTiles(graph, image), gradients, { transposeA: true })
    return graph.reshape(transform(graph, transposed(FILTER_TRANSFORM), sums), geometry.filterShape)
  },

  inputGradient(graph: Graph, gradient: Value, filter: Value, geometry: Geometry): Value {
    const filters = transform(graph, FLIPPED_FILTER_TRANSFORM, filter)
    const products = product(graph, inputTiles(graph, gradient), filters, { transposeB: true })
    return toImage(graph, products, geometry.inShape)
  },
}

/** The Kronecker product of `matrix` with itself. */
function onBothAxes(matrix: Matrix): Matrix {
  return matrix.flatMap((down) =>
    matrix.map((across) => down.flatMap((a) => across.map((b) => a * b))),
  )
}

function transposed(matrix: Matrix): Matrix {
  return matrix[0].map((_, column) => matrix.map((row) => row[column]))
}

/** Mixes the places of a tile: [places…, rows, columns] → [the matrix's rows, rows, columns]. */
function transform(graph: Graph, matrix: Matrix, value: Value): Value {
  const [rows, columns] = value.shape.slice(-2)
  const constant = graph.floats(matrix.flat(), [matrix.length, matrix[0].length])
  const mixed = product(graph, constant, graph.reshape(value, [matrix[0].length, rows * columns]))
  return graph.reshape(mixed, [matrix.length, rows, columns])
}

function inputTiles(graph: Graph, image: Value): Value {
  return transform(graph, INPUT_TRANSFORM, tiles(graph, image, 1))
}

/**
 * `count` includes one spare tile of zeros. Without it the places of a tile tend to lie a power of
 * two apart in memory, and evict each other from the cache.
 */
function tiling([batch, height, width]: Shape) {
  const [down, across] = [Math.ceil(height / TILE), Math.ceil(width / TILE)]
  return { down, across, count: batch * down * across + 1 }
}

/** [batch, height, width, channels] → [places in a tile, tiles, channels], padded with zeros. */
function tiles(graph: Graph, image: Value, reach: number): Value {
  const [batch, height, width, channels] = image.shape
  const side = TILE + 2 * reach
  const outside = batch * height * width
  const { down, across, count } = tiling(image.shape)
  const order = range(side * side * count).map((index) => {
    const [place, tile] = [Math.floor(index / count), index % count]
    const sample = Math.floor(tile / (down * across))
    const row = (Math.floor(tile / across) % down) * TILE + Math.floor(place / side) - reach
    const column = (tile % across) * TILE + (place % side) - reach
    const isInside = sample < batch && row >= 0 && row < height && column >= 0 && column < width
    return isInside ? (sample * height + row) * width + column : outside
  })
  return graph.reshape(gather(graph, graph.reshape(image, [outside, channels]), order, 0), [
    side * side,
    count,
    channels,
  ])
}

function toImage(graph: Graph, products: Value, shape: Shape): Value {
  const [batch, height, width, channels] = shape
  const { down, across, count } = tiling(shape)
  const order = range(batch * height * width).map((pixel) => {
    const sample = Math.floor(pixel / (height * width))
    const [row, column] = [Math.floor(pixel / width) % height, pixel % width]
    const tile = (sample * down + Math.floor(row / TILE)) * across + Math.floor(column / TILE)
    return ((row % TILE) * TILE + (column % TILE)) * count + tile
  })
  const pixels = graph.reshape(transform(graph, OUTPUT_TRANSFORM, products), [
    TILE * TILE * count,
    channels,
  ])
  return graph.reshape(gather(graph, pixels, order, 0), shape)
}
