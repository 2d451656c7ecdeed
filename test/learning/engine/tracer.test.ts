import * as tf from '@tensorflow/tfjs'
import { expect, test } from 'vitest'
import { trace, traceAnyBatch } from '../../../src-main/learning/engine/tracer.ts'
import './fixtures.ts'

const shapesFor = (batch) => ({ x: [batch, 3] })

test('records repeated work once, and unused work not at all', () => {
  const plain = ({ x }) => {
    const y = tf.exp(x)
    return { sum: tf.add(y, y) }
  }
  const wasteful = ({ x }) => {
    const sum = tf.add(tf.exp(x), tf.exp(x))
    tf.log(sum)
    return { sum }
  }
  expect(trace(shapesFor(2), wasteful)).toEqual(trace(shapesFor(2), plain))
})

test('refuses a free batch axis when the batch size enters the arithmetic', () => {
  const compute = ({ x }) => ({ y: tf.div(x, x.shape[0]) })
  expect(() => traceAnyBatch(shapesFor, compute)).toThrow(/batch size/)
})

test('leaves TensorFlow.js as it found it, even after a failure', () => {
  const before = tf.engine().state.numTensors
  expect(() => trace(shapesFor(2), ({ x }) => ({ y: tf.sin(tf.exp(x)) }))).toThrow()
  expect(tf.engine().state.numTensors).toBe(before)
  expect(tf.add(1, 2).arraySync()).toBe(3)
})
