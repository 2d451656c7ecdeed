import * as tf from '@tensorflow/tfjs'
import { expect } from 'vitest'
import { mapValues } from '../../../src-main/learning/engine/records.ts'
import { sizeOf } from '../../../src-main/learning/engine/shape.ts'
import { jointNetwork } from '../../../src-main/learning/networks/joint.ts'
import { createRandom } from '../../../src-main/signal/random.ts'

// Silences the CPU backend's advice to install tfjs-node.
tf.env().set('PROD', true)

export function noise(shape, seed = 1) {
  const random = createRandom(seed)
  return Float32Array.from({ length: sizeOf(shape) }, random.normal)
}

/** The largest difference must be within `tolerance` of the largest expected value, or of 1. */
export function expectClose(actual, expected, tolerance = 1e-5) {
  expect(actual.length).toBe(expected.length)
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0)
  const error = largest(Array.from(expected, (value, at) => value - actual[at]))
  expect(error).toBeLessThanOrEqual(tolerance * Math.max(1, largest(expected)))
}

export const TINY_SIZES = {
  width: 8,
  heads: 2,
  layers: 2,
  channels: [8, 8, 16],
  dropout: 0.25,
  sideWidth: 6,
}

export function tinyJoint({ streams = 3, sideFeatures = 2, ...sizes } = {}) {
  return jointNetwork({
    streams: Array.from({ length: streams }, (_, at) => ({ tokens: 4, features: 3 + at })),
    sideFeatures,
    classes: 3,
    sizes: { ...TINY_SIZES, ...sizes },
  })
}

/** Noise, with each sample's class added to its first stream. Every stream is present. */
export function batchFor(network, count, seed = 1) {
  const { classes } = network
  const inputs = mapValues(network.inputs, (shape) => noise([count, ...shape], seed++))
  const [first] = Object.keys(inputs)
  const size = sizeOf(network.inputs[first])
  inputs[first] = inputs[first].map((value, at) => value + (Math.floor(at / size) % classes) - 1)
  inputs.present?.fill(1)
  const isOwnClass = (at) => Math.floor(at / classes) % classes === at % classes
  const targets = Float32Array.from({ length: count * classes }, (_, at) => Number(isOwnClass(at)))
  return { inputs, targets }
}

export function answers(logits, classes) {
  return Array.from({ length: logits.length / classes }, (_, sample) => {
    const row = logits.subarray(sample * classes, (sample + 1) * classes)
    return row.indexOf(Math.max(...row))
  })
}
