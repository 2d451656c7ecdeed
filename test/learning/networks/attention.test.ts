import * as tf from '@tensorflow/tfjs'
import { test } from 'vitest'
import { createScope } from '../../../src-main/learning/engine/scope.ts'
import { attentionBlock } from '../../../src-main/learning/networks/attention.ts'
import { expectClose, noise } from '../engine/fixtures.ts'

const [STREAMS, BATCH, TOKENS, WIDTH, HEADS] = [2, 2, 3, 6, 2]

/** One stream of one sample, [tokens, width], a head at a time. */
function plainBlock(x, memory, weight) {
  const dense = (name, rows) =>
    rows.matMul(weight(`${name}/kernel`)).add(weight(`${name}/bias`).flatten())
  const norm = (name, rows) => {
    const { mean, variance } = tf.moments(rows, -1, true)
    const standard = rows.sub(mean).div(variance.add(1e-5).sqrt())
    return standard.mul(weight(`${name}/gain`).flatten()).add(weight(`${name}/bias`).flatten())
  }
  const [queries, keys, values] = [
    dense('query', x),
    dense('key', memory),
    dense('value', memory),
  ].map((rows) => rows.split(HEADS, 1))
  const heads = queries.map((query, head) =>
    query
      .matMul(keys[head].transpose())
      .div(Math.sqrt(WIDTH / HEADS))
      .softmax()
      .matMul(values[head]),
  )
  const attended = norm('first', x.add(dense('output', tf.concat(heads, 1))))
  return norm('second', attended.add(dense('narrow', dense('widen', attended).relu())))
}

test('batched streams equal a plain encoder layer on each sample of each stream', () => {
  const weights = new Map()
  const tensorFor = ({ name, shape }) =>
    weights.set(name, tf.tensor(noise(shape, weights.size), shape)).get(name)
  const shape = [STREAMS, BATCH * TOKENS, WIDTH]
  const [x, memory] = [50, 51].map((seed) => tf.tensor(noise(shape, seed), shape))
  const scope = createScope({ training: false, tensorFor })
  const actual = attentionBlock(scope, x, memory, { tokens: TOKENS, heads: HEADS })

  const [samples, memories] = [x, memory].map((rows) => rows.reshape([-1, TOKENS, WIDTH]).unstack())
  const expected = samples.map((sample, at) =>
    plainBlock(sample, memories[at], (name) => weights.get(name).unstack()[Math.floor(at / BATCH)]),
  )
  expectClose(actual.dataSync(), tf.stack(expected).dataSync())
})
