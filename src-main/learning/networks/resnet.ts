import { add, relu, type Tensor4D } from '@tensorflow/tfjs'
import type { Scope } from '../engine/network.ts'
import { convolution } from './layers.ts'
import { batchNorm } from './normalization.ts'

/**
 * A convolution, an identity block, and a block that halves height and width for each further
 * entry of `channels`. Images are [batch, height, width, channels].
 */
export function resnet(scope: Scope, image: Tensor4D, channels: readonly number[]): Tensor4D {
  return channels.reduce(
    (x, outputs, block) =>
      residualBlock(scope.within(`block${block}`), x, outputs, block === 0 ? 1 : 2),
    convolution(scope.within('stem'), image, { channels: channels[0] }),
  )
}

/** Equation 24. */
function residualBlock(scope: Scope, x: Tensor4D, channels: number, stride: number): Tensor4D {
  const [first, second] = [scope.within('first'), scope.within('second')]
  const hidden = relu(batchNorm(first, convolution(first, x, { channels, stride })))
  const residual = batchNorm(second, convolution(second, hidden, { channels }))
  const direct =
    stride === 1 ? x : convolution(scope.within('skip'), x, { channels, size: 1, stride })
  return relu(add<Tensor4D>(residual, direct))
}
