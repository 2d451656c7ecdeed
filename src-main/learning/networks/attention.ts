import {
  add,
  matMul,
  mul,
  relu,
  reshape,
  softmax,
  transpose,
  type Tensor,
  type Tensor3D,
} from '@tensorflow/tfjs'
import type { Scope } from '../engine/network.ts'
import { dense } from './layers.ts'
import { layerNorm } from './normalization.ts'

export interface AttentionSizes {
  tokens: number
  heads: number
}

/**
 * A Transformer encoder layer whose keys and values come from `memory`. Both tensors are
 * [streams, batch × tokens, width], and each stream has its own weights.
 */
export function attentionBlock(
  scope: Scope,
  x: Tensor3D,
  memory: Tensor3D,
  sizes: AttentionSizes,
): Tensor3D {
  const width = x.shape[2]
  const attended = layerNorm(
    scope.within('first'),
    add<Tensor3D>(x, attention(scope, x, memory, sizes)),
  )
  const hidden = relu(dense(scope.within('widen'), attended, 2 * width))
  const mixed = dense(scope.within('narrow'), hidden, width)
  return layerNorm(scope.within('second'), add<Tensor3D>(attended, mixed))
}

function attention(scope: Scope, x: Tensor3D, memory: Tensor3D, { tokens, heads }: AttentionSizes) {
  const width = x.shape[2]
  const headWidth = width / heads
  const byHead = (rows: Tensor) =>
    transpose(reshape(rows, [-1, tokens, heads, headWidth]), [0, 2, 1, 3])

  const queries = byHead(dense(scope.within('query'), x, width))
  const keys = byHead(dense(scope.within('key'), memory, width))
  const values = byHead(dense(scope.within('value'), memory, width))
  const shares = softmax(mul(matMul(queries, keys, false, true), 1 / Math.sqrt(headWidth)))
  const joined = reshape(transpose(matMul(shares, values), [0, 2, 1, 3]), x.shape)
  return dense(scope.within('output'), joined, width)
}
