import { backend_util, type FillAttrs } from '@tensorflow/tfjs'
import { isOperation, type Graph, type Value } from '../graph.ts'
import { sameShape, type Shape } from '../shape.ts'
import type { Kernel } from './kernel.ts'

/** Steep enough to be a step for every normal float. */
const STEP_SLOPE = 1e38

const broadcastShape = (a: Value, b: Value) =>
  backend_util.assertAndGetBroadcastShape([...a.shape], [...b.shape])

function unary(operator: string): Kernel {
  return (graph, { x }) => graph.apply(operator, [x], x.shape)
}

function binary(operator: string): Kernel {
  return (graph, { a, b }) => graph.apply(operator, [a, b], broadcastShape(a, b))
}

function expand(graph: Graph, value: Value, shape: Shape): Value {
  if (sameShape(value.shape, shape)) return value
  return graph.apply('Expand', [value, graph.integers(shape)], shape)
}

export function filled(graph: Graph, shape: Shape, value: number): Value {
  return expand(graph, graph.floats([value], []), shape)
}

function isOnes(value: Value): boolean {
  const source = isOperation(value, 'Expand') ? value.inputs[0] : value
  return source.kind === 'constant' && source.data.length === 1 && source.data[0] === 1
}

export const ELEMENTWISE_KERNELS = {
  Add: binary('Add'),
  Sub: binary('Sub'),
  RealDiv: binary('Div'),
  Greater: binary('Greater'),
  // The gradient of a sum is spread by multiplying with ones.
  Multiply: (graph, { a, b }) => {
    const shape = broadcastShape(a, b)
    return isOnes(b) ? expand(graph, a, shape) : graph.apply('Mul', [a, b], shape)
  },
  Erf: unary('Erf'),
  Exp: unary('Exp'),
  Log: unary('Log'),
  Neg: unary('Neg'),
  Relu: unary('Relu'),
  Sqrt: unary('Sqrt'),
  Square: (graph, { x }) => graph.apply('Mul', [x, x], x.shape),
  // One vectorised pass, where Greater and Cast take two slow ones.
  Step: (graph, { x }, { alpha }: { alpha: number }) => {
    if (alpha !== 0) throw new Error('The engine has no leaky step.')
    const line = { alpha: { float: STEP_SLOPE }, beta: { float: 0 } }
    return graph.apply('HardSigmoid', [x], x.shape, line)
  },
  Select: (graph, { condition, t, e }) => graph.apply('Where', [condition, t, e], t.shape),
  Fill: (graph, _, { shape, value }: FillAttrs) => filled(graph, shape, Number(value)),
  ZerosLike: (graph, { x }) => {
    const shape = graph.apply('Shape', [x], [x.shape.length])
    return graph.apply('ConstantOfShape', [shape], x.shape)
  },
} satisfies Record<string, Kernel>
