import * as tf from '@tensorflow/tfjs'
import { expect, test } from 'vitest'
import { exportNetwork } from '../../../src-main/learning/engine/export.ts'
import { loadModel } from '../../../src-main/learning/engine/runtime.ts'
import { UserError } from '../../../src-main/user-error.ts'
import './fixtures.ts'

const network = {
  inputs: { x: [3], unused: [1] },
  classes: 2,
  forward({ x }, scope) {
    const centred = tf.sub(tf.slice(x, [0, 1], [-1, 2]), scope.weight('centre', [2]))
    return { logits: tf.matMul(centred, scope.within('head').weight('kernel', [2, 2])) }
  },
}
const weights = { centre: Float32Array.of(1, 1), 'head/kernel': Float32Array.of(1, 2, 3, 4) }

test('saves given weights in a model that takes any number of samples', async () => {
  const model = await loadModel(exportNetwork(network, weights))
  const inputs = { x: Float32Array.of(9, 2, 1, 9, 1, 3), unused: new Float32Array(2) }
  expect([...(await model.run(inputs, 2))]).toEqual([1, 2, 6, 8])
  expect([...(await model.run(inputs, 1))]).toEqual([1, 2])
  expect([...(await model.run(inputs, 0))]).toEqual([])
  await expect(model.run(inputs, 3)).rejects.toThrow(/x needs 3 samples/)
  model.dispose()
})

test('names a missing weight', () => {
  expect(() => exportNetwork(network, { centre: weights.centre })).toThrow(/head\/kernel/)
})

test.for([0, 0.3, 0.9])('a file cut to a share of %f is reported as damaged', async (share) => {
  const bytes = exportNetwork(network, weights)
  await expect(loadModel(bytes.subarray(0, share * bytes.length))).rejects.toThrow(UserError)
})
