import * as tf from '@tensorflow/tfjs'
import { beforeEach, expect, test } from 'vitest'
import { loadModel } from '../../../src-main/learning/engine/runtime.ts'
import { loadTensorflow } from '../../../src-main/learning/engine/tensorflow.ts'
import { batchFor, expectClose, tinyJoint } from './fixtures.ts'
import { trained } from './trainers.ts'

beforeEach(({ skip }) => {
  try {
    loadTensorflow()
  } catch (error) {
    if (process.env.CI === 'true') throw error
    skip(error.message)
  }
})

test.for([
  ['adam', 0.001, 2],
  ['sgd', 0.02, 1],
  ['adadelta', 0.3, 2],
])('a whole run with %s is the same on both engines', async ([optimizer, learningRate, parts]) => {
  const network = tinyJoint()
  // With some seeds a ReLU's input comes within rounding of zero, and the two runs part from there.
  const options = { optimizer, learningRate, parts, batchSize: 32, steps: 20, seed: 2 }
  const ours = await trained(network, options)
  const reference = await trained(network, { ...options, engine: 'tensorflow' })
  expectClose(ours.losses, reference.losses, 1e-3)

  const { inputs } = batchFor(network, 70, 999)
  const expected = await reference.trainer.predict(inputs, 70)
  expectClose(await ours.trainer.predict(inputs, 70), expected, 1e-2)
  const model = await loadModel(reference.trainer.exportModel())
  expectClose(await model.run(inputs, 70), expected)
  model.dispose()
})

test('a step leaves no tensors behind', async () => {
  const before = tf.engine().state.numTensors
  await trained(tinyJoint(), { engine: 'tensorflow', steps: 2 })
  expect(tf.engine().state.numTensors).toBe(before)
})
