import * as tf from '@tensorflow/tfjs'
import { test } from 'vitest'
import { createOptimizer } from '../../../src-main/learning/engine/optimizers.ts'
import { expectClose, noise } from './fixtures.ts'

const STEPS = 30

test.for([
  ['adam', 0.01, tf.train.adam(0.01, 0.9, 0.999, 1e-8)],
  ['sgd', 0.05, tf.train.sgd(0.05)],
])("%s follows TensorFlow.js's optimiser", ([name, learningRate, reference]) => {
  const weights = noise([20])
  const variable = tf.variable(tf.tensor(weights.slice()))
  const update = createOptimizer(name, weights)
  for (let step = 0; step < STEPS; step++) {
    const gradients = noise([20], 100 + step)
    update(gradients, learningRate)
    reference.applyGradients({ [variable.name]: tf.tensor(gradients) })
  }
  expectClose(weights, variable.dataSync())
})

// TensorFlow.js's Adadelta divides by the previous step's average, unlike the paper.
test("adadelta gives PyTorch's values", () => {
  const weights = Float32Array.of(0.5, -0.25, 0.01)
  const update = createOptimizer('adadelta', weights)
  for (let step = 0; step < STEPS; step++)
    update(
      weights.map((weight) => 2 * weight),
      0.8,
    )
  expectClose(weights, [0.41934329, -0.17447515, 0.0], 1e-6)
})
