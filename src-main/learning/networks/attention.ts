import { add, matMul, mul, relu, reshape, type Tensor, type Tensor3D } from '@tensorflow/tfjs'
import type { Scope } from '../engine/network.ts'
import { denseColumns, flip } from './layers.ts'
import { layerNorm } from './normalization.ts'
import { rowSoftmax } from './softmax.ts'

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
  const columns = flip(x)
  const width = columns.shape[1]
  const remembered = memory === x ? columns : flip(memory)
  const attended = layerNorm(
    scope.within('first'),
    add<Tensor3D>(columns, attention(scope, columns, remembered, sizes)),
  )
  const hidden = relu(denseColumns(scope.within('widen'), attended, 2 * width))
  const mixed = denseColumns(scope.within('narrow'), hidden, width)
  return flip(layerNorm(scope.within('second'), add<Tensor3D>(attended, mixed)))
}

/** Takes and gives [streams, width, batch × tokens]. */
function attention(scope: Scope, x: Tensor3D, memory: Tensor3D, { tokens, heads }: AttentionSizes) {
  const [streams, width] = x.shape
  const headWidth = width / heads
  // To [streams × heads × batch, tokens, head width]. A flip is the quickest kind of transposition.
  const byHead = (columns: Tensor) =>
    reshape(flip(reshape(columns, [streams * heads, headWidth, -1])), [-1, tokens, headWidth])

  const queries = byHead(denseColumns(scope.within('query'), x, width))
  const keys = byHead(denseColumns(scope.within('key'), memory, width))
  const values = byHead(denseColumns(scope.within('value'), memory, width))
  const shares = rowSoftmax(mul(matMul(queries, keys, false, true), 1 / Math.sqrt(headWidth)))
  const mixed = matMul(shares, values)
  const joined = reshape(flip(reshape(mixed, [streams * heads, -1, headWidth])), x.shape)
  return denseColumns(scope.within('output'), joined as Tensor3D, width)
}
