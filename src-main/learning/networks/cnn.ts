import {
  add,
  conv1d,
  relu,
  reshape,
  sub,
  unstack,
  type Tensor,
  type Tensor2D,
  type Tensor3D,
  type Tensor4D,
} from '@tensorflow/tfjs'
import type { Network, Scope } from '../engine/network.ts'
import { PUBLISHED_WINDOW } from '../features/view-parts.ts'
import { MAP_SIDE } from '../features/published-inputs.ts'
import { convolution, dense } from './layers.ts'
import { batchNorm } from './normalization.ts'

/** Both networks end in a flattened map of this size: 256 × 16, and 16 × 16 × 16. */
const CNN_FEATURES = 4096

const CHANNELS = [8, 16]
const KERNEL_1D = 9
const KERNEL_2D = 5

/** The fault-type paper's Tables 2 and 1. Pooling before the ReLU gives the same, with less work. */
export const CNNS = {
  waveform: {
    shape: [PUBLISHED_WINDOW],
    features(scope: Scope, samples: Tensor): Tensor {
      let x = reshape(samples, [-1, PUBLISHED_WINDOW, 1]) as Tensor3D
      for (const channels of CHANNELS) {
        const layer = scope.within(`layer${channels}`)
        const fanIn = KERNEL_1D * x.shape[2]
        const filter = layer.weight('filter', [KERNEL_1D, x.shape[2], channels], { fanIn })
        const pooled = halve(conv1d(x, filter as Tensor3D, 1, 'same'), 1)
        x = relu(add<Tensor3D>(pooled, layer.weight('bias', [channels])))
      }
      return reshape(x, [-1, CNN_FEATURES])
    },
  },
  wavelet: {
    shape: [MAP_SIDE ** 2],
    features(scope: Scope, map: Tensor): Tensor {
      let x = reshape(map, [-1, MAP_SIDE, MAP_SIDE, 1]) as Tensor4D
      for (const channels of CHANNELS) {
        const layer = scope.within(`layer${channels}`)
        const normal = batchNorm(layer, convolution(layer, x, { channels, size: KERNEL_2D }))
        x = relu(halve(halve(normal, 1), 2))
      }
      return reshape(x, [-1, CNN_FEATURES])
    },
  },
}

/** A CNN with the layer that classifies, by which it is trained. */
export function cnnClassifier(kind: keyof typeof CNNS, classes: number): Network {
  const { shape, features } = CNNS[kind]
  return {
    inputs: { input: shape },
    classes,
    forward: ({ input }, scope) => ({
      logits: dense(scope.within('head'), features(scope, input), classes) as Tensor2D,
    }),
  }
}

/** The same up to its flattened map, which stands in the logits' place. */
export function cnnExtractor(kind: keyof typeof CNNS): Network {
  const { shape, features } = CNNS[kind]
  return {
    inputs: { input: shape },
    classes: CNN_FEATURES,
    forward: ({ input }, scope) => ({ logits: features(scope, input) as Tensor2D }),
  }
}

/** Max pooling by two along one axis. */
function halve<T extends Tensor>(x: T, axis: number): T {
  const inner = x.shape.slice(axis + 1).reduce((size, length) => size * length, 1)
  const shape = x.shape.map((length, at) => (at === 0 ? -1 : at === axis ? length / 2 : length))
  const [a, b] = unstack(reshape(x, [-1, 2, inner]), 1)
  return reshape(add(a, relu(sub(b, a))), shape) as T
}
