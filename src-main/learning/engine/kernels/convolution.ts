import {
  backend_util,
  type Conv2DAttrs,
  type Conv2DBackpropFilterAttrs,
  type Conv2DBackpropInputAttrs,
} from '@tensorflow/tfjs'
import type { Shape } from '../shape.ts'
import type { Kernel } from './kernel.ts'
import { patchConvolution } from './patch-convolution.ts'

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

export const CONVOLUTION_KERNELS = {
  Conv2D: (graph, { x, filter }, attributes: Conv2DAttrs) => {
    const geometry = geometryOf(x.shape, filter.shape, attributes)
    return patchConvolution.forward(graph, x, filter, geometry)
  },
  Conv2DBackpropFilter: (graph, { x, dy }, attributes: Conv2DBackpropFilterAttrs) => {
    const geometry = geometryOf(x.shape, attributes.filterShape, attributes)
    return patchConvolution.filterGradient(graph, x, dy, geometry)
  },
  Conv2DBackpropInput: (graph, { dy, filter }, attributes: Conv2DBackpropInputAttrs) => {
    const geometry = geometryOf(attributes.inputShape, filter.shape, attributes)
    return patchConvolution.inputGradient(graph, dy, filter, geometry)
  },
} satisfies Record<string, Kernel>
