import {
  add,
  conv1d,
  conv2d,
  erf,
  matMul,
  mul,
  transpose,
  type Tensor,
  type Tensor3D,
  type Tensor4D,
} from '@tensorflow/tfjs'
import type { Scope } from '../engine/network.ts'

/** [rows, inputs] → [rows, outputs]. Each place on a further leading axis has its own weights. */
export function dense<T extends Tensor>(scope: Scope, x: T, outputs: number): T {
  const groups = x.shape.slice(0, -2)
  const inputs = x.shape.at(-1)!
  const kernel = scope.weight('kernel', [...groups, inputs, outputs], { fanIn: inputs })
  return add(matMul(x, kernel), scope.weight('bias', [...groups, 1, outputs]))
}

/** As `dense`, on [streams, inputs, columns]. */
export function denseColumns(scope: Scope, x: Tensor3D, outputs: number): Tensor3D {
  const [streams, inputs] = x.shape
  const kernel = scope.weight('kernel', [streams, inputs, outputs], { fanIn: inputs })
  return add(matMul(kernel, x, true), scope.weight('bias', [streams, outputs, 1]))
}

/**
 * Between [streams, rows, width] and [streams, width, columns]. With a token in each column, every
 * product, sum and broadcast runs along the long axis, which is far quicker than along the width.
 * ONNX Runtime cancels the flips between one layer and the next.
 */
export const flip = (x: Tensor3D) => transpose(x, [0, 2, 1])

/** Over three neighbouring tokens: [batch, tokens, features] → [batch, tokens, width]. */
export function temporalConvolution(scope: Scope, x: Tensor3D, width: number): Tensor3D {
  const features = x.shape[2]
  const filter = scope.weight('filter', [3, features, width], { fanIn: 3 * features })
  return add(conv1d(x, filter as Tensor3D, 1, 'same'), scope.weight('bias', [width]))
}

/** A square filter without bias, on [batch, height, width, channels]. */
export function convolution(
  scope: Scope,
  x: Tensor4D,
  { channels, size = 3, stride = 1 }: { channels: number; size?: number; stride?: number },
): Tensor4D {
  const inputs = x.shape[3]
  const filter = scope.weight('filter', [size, size, inputs, channels], {
    fanIn: size * size * inputs,
  })
  return conv2d(x, filter as Tensor4D, stride, 'same')
}

export function gelu<T extends Tensor>(x: T): T {
  return mul(mul(x, 0.5), add(erf(mul(x, Math.SQRT1_2)), 1))
}

export function dropout<T extends Tensor>(scope: Scope, x: T, rate: number): T {
  return scope.training && rate > 0 ? mul(x, scope.dropoutMask('dropout', x.shape, rate)) : x
}
