import {
  backend_util,
  slice_util,
  util,
  type ConcatAttrs,
  type PackAttrs,
  type PadV2Attrs,
  type ReshapeAttrs,
  type SliceAttrs,
  type SplitVAttrs,
  type TensorInfo,
  type TileAttrs,
  type TransposeAttrs,
  type UnpackAttrs,
} from '@tensorflow/tfjs'
import { range } from '../../../signal/statistics.ts'
import type { Graph, Value } from '../graph.ts'
import { sizeOf, type Shape } from '../shape.ts'
import type { Kernel } from './kernel.ts'

const axisFrom = (axis: number, rank: number) => (axis + rank) % rank

/** TensorFlow.js's argument parsers read nothing but the shape. */
const asTensorInfo = (value: Value) => ({ shape: value.shape }) as TensorInfo

/** Whole axes go unnamed, which keeps the batch axis free. */
function slice(graph: Graph, value: Value, begin: Shape, size: Shape): Value {
  const axes = range(size.length).filter((axis) => size[axis] < value.shape[axis])
  if (axes.length === 0) return value
  const starts = axes.map((axis) => begin[axis])
  const ends = axes.map((axis) => begin[axis] + size[axis])
  return graph.apply('Slice', [value, ...[starts, ends, axes].map(graph.integers)], size)
}

function split(graph: Graph, value: Value, lengths: Shape, axis: number): Value[] {
  const begin = value.shape.map(() => 0)
  return lengths.map((length) => {
    const part = slice(graph, value, begin, value.shape.with(axis, length))
    begin[axis] += length
    return part
  })
}

function concat(graph: Graph, values: Value[], axis: number): Value {
  if (values.length === 1) return values[0]
  const length = values.reduce((total, value) => total + value.shape[axis], 0)
  return graph.apply('Concat', values, values[0].shape.with(axis, length), { axis })
}

/** `margins` holds each axis's [before, after]. */
function pad(graph: Graph, value: Value, margins: readonly Shape[], filler = 0): Value {
  const shape = value.shape.map((length, axis) => margins[axis][0] + length + margins[axis][1])
  if (sizeOf(shape) === sizeOf(value.shape)) return value
  const pads = [...margins.map(([before]) => before), ...margins.map(([, after]) => after)]
  return graph.apply('Pad', [value, graph.integers(pads), graph.floats([filler], [])], shape)
}

/** Picks places along an axis. The place just past its end holds zeros. */
export function gather(graph: Graph, value: Value, order: number[], axis: number): Value {
  const length = value.shape[axis]
  if (order.length === length && order.every((place, at) => place === at)) return value
  const margins = value.shape.map((_, at) => [0, at === axis && order.includes(length) ? 1 : 0])
  const inputs = [pad(graph, value, margins), graph.integers(order)]
  return graph.apply('Gather', inputs, value.shape.with(axis, order.length), { axis })
}

export const LAYOUT_KERNELS = {
  Identity: (_, { x }) => x,
  Reshape: (graph, { x }, { shape }: ReshapeAttrs) =>
    graph.reshape(x, util.inferFromImplicitShape(shape, sizeOf(x.shape))),
  ExpandDims: (graph, { input }, { dim }: { dim: number }) =>
    graph.reshape(input, input.shape.toSpliced(axisFrom(dim, input.shape.length + 1), 0, 1)),
  Transpose: (graph, { x }, { perm }: TransposeAttrs) => graph.transpose(x, perm),
  Tile: (graph, { x }, { reps }: TileAttrs) => {
    const shape = x.shape.map((length, axis) => length * reps[axis])
    return graph.apply('Tile', [x, graph.integers(reps)], shape)
  },
  Slice: (graph, { x }, attributes: SliceAttrs) => {
    const [begin, size] = slice_util.parseSliceParams(
      asTensorInfo(x),
      attributes.begin,
      attributes.size,
    )
    return slice(graph, x, begin, size)
  },
  PadV2: (graph, { x }, { paddings, constantValue }: PadV2Attrs) =>
    pad(graph, x, paddings, constantValue),
  Concat: (graph, inputs, { axis }: ConcatAttrs) =>
    concat(graph, Object.values(inputs), axisFrom(axis, inputs[0].shape.length)),
  SplitV: (graph, { x }, attributes: SplitVAttrs) => {
    const axis = axisFrom(attributes.axis, x.shape.length)
    const lengths = backend_util.prepareSplitSize(asTensorInfo(x), attributes.numOrSizeSplits, axis)
    return split(graph, x, lengths, axis)
  },
  Pack: (graph, inputs, attributes: PackAttrs) => {
    const axis = axisFrom(attributes.axis, inputs[0].shape.length + 1)
    const shape = inputs[0].shape.toSpliced(axis, 0, 1)
    const layers = Object.values(inputs).map((input) => graph.reshape(input, shape))
    return concat(graph, layers, axis)
  },
  Unpack: (graph, { value }, attributes: UnpackAttrs) => {
    const axis = axisFrom(attributes.axis, value.shape.length)
    const layers = split(graph, value, Array(value.shape[axis]).fill(1), axis)
    return layers.map((layer) => graph.reshape(layer, value.shape.toSpliced(axis, 1)))
  },
} satisfies Record<string, Kernel>
