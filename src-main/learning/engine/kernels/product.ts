import { backend_util, type BatchMatMulAttrs } from '@tensorflow/tfjs'
import { range } from '../../../signal/statistics.ts'
import type { Graph, Value } from '../graph.ts'
import type { Kernel } from './kernel.ts'

/** With this many terms in each sum, transposing a product's result costs next to nothing. */
const LONG_SUM = 128

/** A matrix product over the last two axes. ONNX Runtime folds the transpositions into it. */
export function product(
  graph: Graph,
  a: Value,
  b: Value,
  { transposeA = false, transposeB = false } = {},
): Value {
  // Reading the left operand transposed is slow, so the smaller of the two should go there.
  if (
    transposeA &&
    !transposeB &&
    b.shape.at(-1)! < a.shape.at(-1)! &&
    a.shape.at(-2)! >= LONG_SUM
  ) {
    return swapLastAxes(graph, product(graph, b, a, { transposeA }))
  }
  const left = transposeA ? swapLastAxes(graph, a) : a
  const right = transposeB ? swapLastAxes(graph, b) : b
  const batch = backend_util.assertAndGetBroadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2))
  return graph.apply('MatMul', [left, right], [...batch, left.shape.at(-2)!, right.shape.at(-1)!])
}

function swapLastAxes(graph: Graph, value: Value): Value {
  const rank = value.shape.length
  return graph.transpose(value, [...range(rank - 2), rank - 1, rank - 2])
}

export const PRODUCT_KERNELS = {
  BatchMatMul: (graph, { a, b }, attributes: BatchMatMulAttrs) => product(graph, a, b, attributes),
} satisfies Record<string, Kernel>
