import * as tf from '@tensorflow/tfjs'
import { test } from 'vitest'
import { createScope } from '../../../src-main/learning/engine/scope.ts'
import {
  batchNorm,
  layerNorm,
  unitLength,
} from '../../../src-main/learning/networks/normalization.ts'
import { columnSoftmax, rowSoftmax } from '../../../src-main/learning/networks/softmax.ts'
import { expectClose, noise } from '../engine/fixtures.ts'

function scopeOf(gain, bias) {
  const tensorFor = ({ name, shape }) => ({ gain, bias })[name] ?? tf.zeros(shape)
  return createScope({ training: true, tensorFor })
}

function plainNorm(axes) {
  return (x, gain, bias) => {
    const { mean, variance } = tf.moments(x, axes, true)
    return x.sub(mean).div(variance.add(1e-5).sqrt()).mul(gain).add(bias)
  }
}

// prettier-ignore
test.for([
  ['batchNorm', (x, ...weights) => batchNorm(scopeOf(...weights), x), plainNorm([0, 1, 2]), [[3, 2, 4, 5], [5], [5]]],
  ['layerNorm', (x, ...weights) => layerNorm(scopeOf(...weights), x), plainNorm(1), [[2, 5, 3], [2, 5, 1], [2, 5, 1]]],
  ['unitLength', unitLength, (x) => x.div(x.square().sum(0, true).add(1e-5).sqrt()), [[3, 5]]],
  ['rowSoftmax', rowSoftmax, (x) => x.softmax(), [[2, 3, 5]]],
  ['columnSoftmax', columnSoftmax, (x) => x.transpose().softmax().transpose(), [[3, 5]]],
])('%s has the value and gradients of its plain form', ([, layer, plain, shapes]) => {
  const operands = shapes.map((shape, at) => tf.tensor(noise(shape, at), shape).add(1))
  const mixture = tf.tensor(noise(shapes[0], 9), shapes[0])
  const [actual, expected] = [layer, plain].map((form) => tf.valueAndGrads(form)(operands, mixture))
  expectClose(actual.value.dataSync(), expected.value.dataSync())
  expected.grads.forEach((gradient, at) => expectClose(actual.grads[at].dataSync(), gradient.dataSync()))
})
