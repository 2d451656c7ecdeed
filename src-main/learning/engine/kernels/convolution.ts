import {
  backend_util,
  type Conv2DAttrs,
  type Conv2DBackpropFilterAttrs,
  type Conv2DBackpropInputAttrs,
} from '@tensorflow/tfjs'
import type { Graph, Value } from '../graph.ts'
import type { Shape } from '../shape.ts'
import type { Kernel } from './kernel.ts'
import { patchConvolution } from './patch-convolution.ts'
import { winogradConvolution } from './winograd-convolution.ts'

type FourAxes = [number, number, number, number]

function geometryOf(image: Shape, filter: Shape, attributes: Partial<Conv2DAttrs>) {
  const { strides = 1, dilations = 1, pad = 'valid', dataFormat, dimRoundingMode } = attributes
  if (dataFormat !== 'NHWC' || [dilations].flat().some((dilation) => dilation !== 1)) {
    throw new Error('The engine convolves with channels last and no dilation.')
  }
  return backend_util.computeConv2DInfo(
    image as FourAxes,
    filter as FourAxes,
    strides,
    1,
    pad,
    dimRoundingMode,
  )
}

/** With fewer channels, Winograd's transforms cost more than they save. */
const FEWEST_WINOGRAD_CHANNELS = 8

/** `image` is the operand that the method cuts into pieces. */
function methodFor(geometry: backend_util.Conv2DInfo, image: Value) {
  const isDeep = image.shape[3] >= FEWEST_WINOGRAD_CHANNELS
  return isDeep && winogradConvolution.suits(geometry) ? winogradConvolution : patchConvolution
}

/** For inference. ONNX Runtime cancels the transpositions between layers, and fuses what follows. */
function nativeConvolution(
  graph: Graph,
  image: Value,
  filter: Value,
  geometry: backend_util.Conv2DInfo,
): Value {
  const { batchSize, outChannels, outHeight, outWidth, padInfo } = geometry
  const inputs = [graph.transpose(image, [0, 3, 1, 2]), graph.transpose(filter, [3, 2, 0, 1])]
  const result = graph.apply('Conv', inputs, [batchSize, outChannels, outHeight, outWidth], {
    strides: [geometry.strideHeight, geometry.strideWidth],
    pads: [padInfo.top, padInfo.left, padInfo.bottom, padInfo.right],
  })
  return graph.transpose(result, [0, 2, 3, 1])
}

export const CONVOLUTION_KERNELS = {
  Conv2D: (graph, { x, filter }, attributes: Conv2DAttrs) => {
    const geometry = geometryOf(x.shape, filter.shape, attributes)
    if (graph.hasFreeBatch) return nativeConvolution(graph, x, filter, geometry)
    return methodFor(geometry, x).forward(graph, x, filter, geometry)
  },
  Conv2DBackpropFilter: (graph, { x, dy }, attributes: Conv2DBackpropFilterAttrs) => {
    const geometry = geometryOf(x.shape, attributes.filterShape, attributes)
    return methodFor(geometry, x).filterGradient(graph, x, dy, geometry)
  },
  Conv2DBackpropInput: (graph, { dy, filter }, attributes: Conv2DBackpropInputAttrs) => {
    const geometry = geometryOf(attributes.inputShape, filter.shape, attributes)
    return methodFor(geometry, dy).inputGradient(graph, dy, filter, geometry)
  },
} satisfies Record<string, Kernel>
