import { backend_util, type CastAttrs, type FillAttrs } from '@tensorflow/tfjs'
import { isBoolean, isOperation, type Graph, type Value } from '../graph.ts'
import { ELEMENT_TYPE } from '../onnx-file.ts'
import { sameShape, type Shape } from '../shape.ts'
import type { Kernel } from './kernel.ts'

/** Steep enough to be a step for every normal float. */
const STEP_SLOPE = 1e38

const MANY_ROWS = 1024
const ROWS_SIDE_BY_SIDE = 32

const broadcastShape = (a: Value, b: Value) =>
  backend_util.assertAndGetBroadcastShape([...a.shape], [...b.shape])

function unary(operator: string): Kernel {
  return (graph, { x }) => graph.apply(operator, [x], x.shape)
}

function binary(operator: string): Kernel {
  return (graph, { a, b }) => combine(graph, operator, a, b)
}

/** ONNX Runtime pays for each row that it broadcasts over, so short rows are laid side by side. */
function combine(graph: Graph, operator: string, a: Value, b: Value): Value {
  const shape = broadcastShape(a, b)
  const [rows, columns] = shape
  const hasManyRows = rows >= MANY_ROWS && rows % ROWS_SIDE_BY_SIDE === 0
  if (!(hasManyRows && sameShape(a.shape, [rows, columns]) && sameShape(b.shape, [columns]))) {
    return graph.apply(operator, [a, b], shape)
  }
  const wide = [rows / ROWS_SIDE_BY_SIDE, columns * ROWS_SIDE_BY_SIDE]
  const repeated = graph.apply('Tile', [b, graph.integers([ROWS_SIDE_BY_SIDE])], [wide[1]])
  return graph.reshape(graph.apply(operator, [graph.reshape(a, wide), repeated], wide), shape)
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
  Multiply: (graph, { a, b }) =>
    isOnes(b) ? expand(graph, a, broadcastShape(a, b)) : combine(graph, 'Mul', a, b),
  LogicalNot: unary('Not'),
  Abs: unary('Abs'),
  Erf: unary('Erf'),
  Exp: unary('Exp'),
  Log: unary('Log'),
  Neg: unary('Neg'),
  Relu: unary('Relu'),
  Sigmoid: unary('Sigmoid'),
  Softplus: unary('Softplus'),
  Sqrt: unary('Sqrt'),
  Square: (graph, { x }) => graph.apply('Mul', [x, x], x.shape),
  // One vectorised pass, where Greater and Cast take two slow ones.
  Step: (graph, { x }, { alpha }: { alpha: number }) => {
    const line = { alpha: { float: STEP_SLOPE }, beta: { float: 0 } }
    // The next layer's gradient keeps a ReLU's result anyway, so reading that frees its input early.
    if (alpha === 0)
      return graph.apply('HardSigmoid', [graph.apply('Relu', [x], x.shape)], x.shape, line)
    if (alpha === -1) return graph.apply('Sign', [x], x.shape)
    throw new Error('The engine has no leaky step.')
  },
  Select: (graph, { condition, t, e }) => graph.apply('Where', [condition, t, e], t.shape),
  Cast: (graph, { x }, { dtype }: CastAttrs) => {
    if (dtype !== 'float32') throw new Error(`The engine cannot cast to ${dtype}.`)
    return isBoolean(x) ? graph.apply('Cast', [x], x.shape, { to: ELEMENT_TYPE.float32 }) : x
  },
  Fill: (graph, _, { shape, value }: FillAttrs) => filled(graph, shape, Number(value)),
  ZerosLike: (graph, { x }) => {
    const shape = graph.apply('Shape', [x], [x.shape.length])
    return graph.apply('ConstantOfShape', [shape], x.shape)
  },
} satisfies Record<string, Kernel>
