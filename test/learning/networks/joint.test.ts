import { describe, expect, test } from 'vitest'
import { findSlots } from '../../../src-main/learning/engine/scope.ts'
import { createStore } from '../../../src-main/learning/engine/store.ts'
import { jointNetwork } from '../../../src-main/learning/networks/joint.ts'
import { batchFor, expectClose, noise, TINY_SIZES, tinyJoint } from '../engine/fixtures.ts'
import { trained, trainerFor } from '../engine/trainers.ts'

/** Each weight's name, with its part of a snapshot. */
function weightsIn(network, snapshot) {
  const store = createStore(findSlots(network, 12), 'weight')
  store.values.set(snapshot.subarray(0, store.values.length))
  return store.entries.map(({ slot, view }) => [slot.name, view])
}

test.for([
  [1, 0],
  [2, 3],
  [3, 0],
  [4, 1],
])('with %i streams and %i side features, every weight learns', async ([streams, sideFeatures]) => {
  const network = tinyJoint({ streams, sideFeatures })
  const before = weightsIn(network, (await trainerFor(network)).snapshot())
  const { trainer } = await trained(network, { optimizer: 'sgd', steps: 2 })
  const unmoved = weightsIn(network, trainer.snapshot())
    .filter(([, values], at) => values.every((value, place) => value === before[at][1][place]))
    .map(([name]) => name)
  expect(unmoved).toEqual([])
  expect('side' in network.inputs).toBe(sideFeatures > 0)
})

test("the engine's gradient predicts how the loss changes", async () => {
  const network = tinyJoint({ dropout: 0 })
  const trainer = await trainerFor(network, { optimizer: 'sgd' })
  const batch = batchFor(network, 12)
  batch.inputs.present[4] = 0
  const start = trainer.snapshot()
  await trainer.step(batch, 1)
  const weightCount = createStore(findSlots(network, 12), 'weight').values.length
  const gradient = trainer.snapshot().map((value, at) => (at < weightCount ? start[at] - value : 0))
  const slope = gradient.reduce((sum, value) => sum + value * value, 0)
  const stride = 1e-3 / slope
  const lossAt = async (offset) => {
    trainer.restore(start.map((value, at) => value + offset * gradient[at]))
    return (await trainer.step(batch, 0)).loss
  }
  expect(((await lossAt(stride)) - (await lossAt(-stride))) / (2 * stride * slope)).toBeCloseTo(
    1,
    1,
  )
})

describe('an absent stream', () => {
  const network = tinyJoint()

  function withoutSecondStream(filler) {
    const batch = batchFor(network, 12)
    batch.inputs.present = batch.inputs.present.map((_, at) => Number(at % 3 !== 1))
    if (filler !== undefined) batch.inputs.stream1.fill(filler)
    return batch
  }

  test('may hold anything, in training and after it', async () => {
    const results = []
    for (const batch of [undefined, 1e30, NaN].map(withoutSecondStream)) {
      const trainer = await trainerFor(network)
      const { loss } = await trainer.step(batch, 0.01)
      results.push([loss, ...(await trainer.predict(batch.inputs, 12))])
    }
    expect(results[1]).toEqual(results[0])
    expect(results[2]).toEqual(results[0])
  })

  test('passes nothing on through its own weights', async () => {
    const { trainer } = await trained(network)
    const [absent, present] = [withoutSecondStream(), batchFor(network, 12)]
    const both = async () => [
      await trainer.predict(absent.inputs, 12),
      await trainer.predict(present.inputs, 12),
    ]
    const before = await both()
    const snapshot = trainer.snapshot()
    const [, bias] = weightsIn(network, snapshot).find(([name]) => name === 'embed1/bias')
    snapshot.set(noise([bias.length]), bias.byteOffset / bias.BYTES_PER_ELEMENT)
    trainer.restore(snapshot)
    const after = await both()
    expectClose(after[0], before[0], 0)
    expect(after[1]).not.toEqual(before[1])
  })
})

test('refuses streams of unequal length, and heads that do not divide the width', () => {
  const streams = [4, 5].map((tokens) => ({ tokens, features: 3 }))
  expect(() => jointNetwork({ streams, sideFeatures: 0, classes: 2, sizes: TINY_SIZES })).toThrow(
    /same length/,
  )
  expect(() => tinyJoint({ heads: 3 })).toThrow(/heads/)
})
