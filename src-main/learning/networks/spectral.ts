import { add, matMul, mul, reshape, sum, type Tensor2D } from '@tensorflow/tfjs'
import type { Network } from '../engine/network.ts'

/** The yardstick: several linear models of the same `features`, mixed by the weights in `views`. */
export function spectralNetwork(sizes: {
  features: number
  views: number
  classes: number
}): Network {
  const { features, views, classes } = sizes
  return {
    inputs: { features: [features], views: [views] },
    classes,
    forward(inputs, scope) {
      const kernel = scope.weight('kernel', [features, views * classes])
      const scores = add(matMul(inputs.features, kernel), scope.weight('bias', [views * classes]))
      const weighed = mul(
        reshape(scores, [-1, views, classes]),
        reshape(inputs.views, [-1, views, 1]),
      )
      return { logits: sum<Tensor2D>(weighed, 1) }
    },
  }
}
