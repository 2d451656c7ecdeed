import * as tf from '@tensorflow/tfjs'
import { test } from 'vitest'
import { orthogonalProjection } from '../../../src-main/learning/networks/orthogonal-projection.ts'
import { expectClose, noise } from '../engine/fixtures.ts'

/** Equations 7–13 on plain numbers, for one token of each stream. */
function byTheEquations(tokens) {
  const unit = (token) => token.map((value) => value / Math.hypot(...token))
  return tokens.flatMap((target) =>
    tokens
      .filter((other) => other !== target)
      .reduce((fused, other) => {
        const scores = unit(target).map((value, at) => Math.exp(value * unit(other)[at]))
        const total = scores.reduce((sum, score) => sum + score)
        return fused.map((value, at) => value + other[at] * (1 - scores[at] / total))
      }, target),
  )
}

test.for([1, 2, 3, 4])("follows the paper's equations for %i streams", (count) => {
  const tokens = Array.from({ length: count }, (_, stream) => [...noise([6], stream)])
  const fused = orthogonalProjection(tf.tensor(tokens).reshape([count, 1, 6]))
  expectClose(fused.dataSync(), byTheEquations(tokens))
})
