import * as tf from '@tensorflow/tfjs'
import { describe, expect, test } from 'vitest'
import { samplesOf } from '../../../src-main/learning/engine/chunks.ts'
import { loadModel } from '../../../src-main/learning/engine/runtime.ts'
import { dense } from '../../../src-main/learning/networks/layers.ts'
import { batchNorm } from '../../../src-main/learning/networks/normalization.ts'
import { UserError } from '../../../src-main/user-error.ts'
import { answers, batchFor, expectClose, noise, tinyJoint } from './fixtures.ts'
import { trained, trainerFor } from './trainers.ts'

const linear = {
  inputs: { x: [4] },
  classes: 3,
  forward: ({ x }, scope) => ({ logits: dense(scope, x, 3) }),
}

describe('a step', () => {
  test.for([1, 2, 3])(
    'in %i parts gives the weighted cross-entropy plus the penalty',
    async (parts) => {
      const forward = (inputs, scope) => ({
        ...linear.forward(inputs, scope),
        penalty: tf.scalar(0.5),
      })
      const trainer = await trainerFor({ ...linear, forward }, { parts })
      const { inputs } = batchFor(linear, 12)
      const targets = noise([12, 3]).map(Math.abs)
      const before = await trainer.predict(inputs, 12)
      const { loss, logits } = await trainer.step({ inputs, targets }, 0.1)
      const logShares = tf.logSoftmax(tf.tensor(before, [12, 3])).dataSync()
      expectClose(logits, before)
      expect(loss).toBeCloseTo(
        0.5 - targets.reduce((sum, target, at) => sum + target * logShares[at], 0) / 12,
        4,
      )
    },
  )

  test('in parts moves the weights as it does whole', async () => {
    const whole = await trained(linear, { optimizer: 'sgd', learningRate: 0.5, parts: 1 })
    const inParts = await trained(linear, { optimizer: 'sgd', learningRate: 0.5, parts: 3 })
    expectClose(inParts.trainer.snapshot(), whole.trainer.snapshot())
  })

  test('decays matrices but not biases', async () => {
    const { trainer } = await trained(linear, { optimizer: 'sgd', weightDecay: 2 })
    const before = trainer.snapshot()
    await trainer.step({ ...batchFor(linear, 12), targets: new Float32Array(36) }, 0.1)
    expectClose(
      trainer.snapshot(),
      before.map((weight, at) => (at < 12 ? 0.8 * weight : weight)),
    )
  })

  test('with a loss that is not finite explains itself and changes nothing', async () => {
    const trainer = await trainerFor(linear)
    const [batch, before] = [batchFor(linear, 12), trainer.snapshot()]
    batch.inputs.x[5] = Infinity
    await expect(trainer.step(batch, 0.1)).rejects.toThrow(UserError)
    expect(trainer.snapshot()).toEqual(before)
  })

  test('refuses a short batch', async () => {
    const trainer = await trainerFor(linear)
    await expect(trainer.step(batchFor(linear, 11), 0.1)).rejects.toThrow(/needs 12 samples/)
  })
})

test.for([
  ['adam', 0.01],
  ['sgd', 0.2],
  ['adadelta', 1],
])('%s learns classes that it can tell on new samples', async ([optimizer, learningRate]) => {
  const network = tinyJoint()
  const { trainer } = await trained(network, { optimizer, learningRate, steps: 150, batchSize: 36 })
  const logits = await trainer.predict(batchFor(network, 150, 9999).inputs, 150)
  const right = answers(logits, 3).filter((answer, sample) => answer === sample % 3)
  expect(right.length).toBeGreaterThan(120)
})

test('the seed alone decides the weights, to the bit', async () => {
  const run = async (seed) =>
    (await trained(tinyJoint(), { seed, batchSize: 32 })).trainer.exportModel()
  const first = await run(7)
  expect(Buffer.compare(await run(7), first)).toBe(0)
  expect(Buffer.compare(await run(8), first)).not.toBe(0)
})

test('restoring a snapshot restores its answers', async () => {
  const network = tinyJoint()
  const { trainer } = await trained(network)
  const batch = batchFor(network, 12)
  const [logits, snapshot] = [await trainer.predict(batch.inputs, 12), trainer.snapshot()]
  await trainer.step(batch, 0.01)
  expect(await trainer.predict(batch.inputs, 12)).not.toEqual(logits)
  trainer.restore(snapshot)
  expect(await trainer.predict(batch.inputs, 12)).toEqual(logits)
  expect(() => trainer.restore(snapshot.subarray(1))).toThrow(/another network/)
})

describe('batch normalisation after training', () => {
  test("the saved model, one sample at a time, gives the trainer's answers", async () => {
    const network = tinyJoint()
    const { trainer } = await trained(network, { batchSize: 32 })
    const { inputs } = batchFor(network, 150)
    const expected = await trainer.predict(inputs, 150)
    const model = await loadModel(trainer.exportModel())
    const singly = []
    for (let sample = 0; sample < 150; sample++) {
      singly.push(...(await model.run(samplesOf(network.inputs, inputs, sample, sample + 1), 1)))
    }
    expectClose(singly, expected)
    expectClose(await model.run(inputs, 150), expected)
    model.dispose()
  })

  test('uses the statistics of the data from the first step on', async () => {
    const network = {
      inputs: { x: [3] },
      classes: 3,
      forward: ({ x }, scope) => ({ logits: batchNorm(scope, x) }),
    }
    const trainer = await trainerFor(network)
    const inputs = { x: noise([12, 3]).map((value) => 100 + 20 * value) }
    const { logits } = await trainer.step({ ...batchFor(network, 12), inputs }, 0)
    const unsettled = await loadModel(trainer.exportModel())
    expectClose(await unsettled.run(inputs, 12), logits)
    unsettled.dispose()
  })

  test('keeps up with weights that move fast', async () => {
    const forward = (inputs, scope) => ({
      logits: batchNorm(scope.within('norm'), linear.forward(inputs, scope).logits),
    })
    const trainer = await trainerFor({ ...linear, forward })
    const batch = batchFor(linear, 12)
    for (let step = 0; step < 20; step++) await trainer.step(batch, 0.3)
    expectClose(await trainer.predict(batch.inputs, 12), (await trainer.step(batch, 0)).logits)
  })

  test('validating on the way does not change where training ends', async () => {
    const network = tinyJoint()
    const [watched, alone] = [await trainerFor(network), await trainerFor(network)]
    for (let step = 0; step < 6; step++) {
      const batch = batchFor(network, 12, step)
      await Promise.all([watched, alone].map((trainer) => trainer.step(batch, 0.01)))
      await watched.predict(batch.inputs, 12)
    }
    await alone.settle()
    expectClose(watched.snapshot(), alone.snapshot(), 1e-6)
  })
})
