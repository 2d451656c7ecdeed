import type { backend_util } from '@tensorflow/tfjs'
import { range } from '../../../signal/statistics.ts'
import type { Graph, Value } from '../graph.ts'
import { gather } from './layout.ts'
import { product } from './product.ts'

type Geometry = backend_util.Conv2DInfo

/** For each output place along one axis, the input place under each tap. It may lie outside. */
type Taps = number[][]

/** Any convolution, as one product of gathered patches with the filter. Its gradient reuses them. */
export const patchConvolution = {
  forward(graph: Graph, image: Value, filter: Value, geometry: Geometry): Value {
    const matrix = graph.reshape(filter, [patchSize(geometry), geometry.outChannels])
    const result = product(graph, inputPatches(graph, image, geometry), matrix)
    return graph.reshape(result, geometry.outShape)
  },

  filterGradient(graph: Graph, image: Value, gradient: Value, geometry: Geometry): Value {
    const patches = inputPatches(graph, image, geometry)
    const rows = graph.reshape(gradient, [patches.shape[0], geometry.outChannels])
    return graph.reshape(product(graph, patches, rows, { transposeA: true }), geometry.filterShape)
  },

  /**
   * The input is cut into cells of one stride. Every cell meets the same taps, so a stride-1
   * convolution of the gradient gives all the places of a cell at once.
   */
  inputGradient(graph: Graph, gradient: Value, filter: Value, geometry: Geometry): Value {
    const { batchSize, inChannels, outChannels, padInfo } = geometry
    const down = cells(geometry.inHeight, geometry.filterHeight, geometry.strideHeight, padInfo.top)
    const across = cells(geometry.inWidth, geometry.filterWidth, geometry.strideWidth, padInfo.left)
    const patches = gatherPatches(graph, gradient, down.outputTaps, across.outputTaps)

    const filterImage = graph.reshape(filter, [
      1,
      ...filter.shape.slice(0, 2),
      inChannels * outChannels,
    ])
    const taps = gatherPatches(graph, filterImage, down.filterTaps, across.filterTaps)
    const [places, tapsSize] = taps.shape
    const tapCount = tapsSize / (inChannels * outChannels)
    const byTap = graph.reshape(taps, [places, tapCount, inChannels, outChannels])
    const matrix = graph.reshape(graph.transpose(byTap, [0, 2, 1, 3]), [
      places * inChannels,
      tapCount * outChannels,
    ])
    const result = product(graph, patches, matrix, { transposeB: true })

    const cellCount = down.outputTaps.length * across.outputTaps.length
    const order = down.places.flatMap((row) =>
      across.places.map((column) => {
        const isMet = row.phase < down.filterTaps.length && column.phase < across.filterTaps.length
        if (!isMet) return cellCount * places
        const cell = row.cell * across.outputTaps.length + column.cell
        return cell * places + row.phase * across.filterTaps.length + column.phase
      }),
    )
    const pixels = graph.reshape(result, [batchSize, cellCount * places, inChannels])
    return graph.reshape(gather(graph, pixels, order, 1), geometry.inShape)
  },
}

const patchSize = (geometry: Geometry) =>
  geometry.filterHeight * geometry.filterWidth * geometry.inChannels

function inputPatches(graph: Graph, image: Value, geometry: Geometry): Value {
  const { padInfo } = geometry
  const taps = (outputs: number, size: number, stride: number, margin: number) =>
    range(outputs).map((output) => range(size).map((tap) => output * stride + tap - margin))
  return gatherPatches(
    graph,
    image,
    taps(geometry.outHeight, geometry.filterHeight, geometry.strideHeight, padInfo.top),
    taps(geometry.outWidth, geometry.filterWidth, geometry.strideWidth, padInfo.left),
  )
}

/** One axis of the input, in cells of one stride. A phase is a place within a cell. */
function cells(length: number, size: number, stride: number, margin: number) {
  const first = Math.floor(margin / stride)
  const places = range(length).map((place) => ({
    cell: Math.floor((place + margin) / stride) - first,
    phase: (place + margin) % stride,
  }))
  const lags = range(Math.ceil(size / stride))
  return {
    places,
    outputTaps: range(places.at(-1)!.cell + 1).map((cell) => lags.map((lag) => first + cell - lag)),
    // A filter that is narrower than the stride never meets the later phases.
    filterTaps: range(Math.min(stride, size)).map((phase) =>
      lags.map((lag) => lag * stride + phase),
    ),
  }
}

/** [batch, height, width, channels] → [batch × places, taps × channels], padded with zeros. */
function gatherPatches(graph: Graph, image: Value, down: Taps, across: Taps): Value {
  const [batch, height, width, channels] = image.shape
  const outside = height * width
  const pixelAt = (row: number, column: number) =>
    row >= 0 && row < height && column >= 0 && column < width ? row * width + column : outside
  const order = down.flatMap((rows) =>
    across.flatMap((columns) =>
      rows.flatMap((row) => columns.map((column) => pixelAt(row, column))),
    ),
  )
  const pixels = graph.reshape(image, [batch, outside, channels])
  return graph.reshape(gather(graph, pixels, order, 1), [
    batch * down.length * across.length,
    down[0].length * across[0].length * channels,
  ])
}
