import { createHash } from 'node:crypto'
import { sameShape, type Shape } from './shape.ts'

/** A plain number is an integer, since ONNX tells the two apart. */
export type Attribute = number | readonly number[] | { float: number }

/** A tensor that has a shape and a recipe, but no numbers yet. */
export type Value = Input | Constant | Operation

export interface Input {
  kind: 'input'
  name: string
  shape: Shape
}

export interface Constant {
  kind: 'constant'
  name: string
  shape: Shape
  data: Float32Array | BigInt64Array
}

export interface Operation {
  kind: 'operation'
  name: string
  shape: Shape
  /** An ONNX operator. */
  operator: string
  inputs: Value[]
  attributes: Record<string, Attribute>
}

/** Builds values. Asked twice for the same one it builds it once, so kernels share their work. */
export interface Graph {
  /** Whether the graph is to run at any batch size. */
  hasFreeBatch: boolean
  apply(
    operator: string,
    inputs: Value[],
    shape: Shape,
    attributes?: Record<string, Attribute>,
  ): Value
  floats(data: ArrayLike<number>, shape: Shape): Value
  integers(data: readonly number[]): Value
  reshape(value: Value, shape: Shape): Value
  transpose(value: Value, order: readonly number[]): Value
}

/** `freeBatch` is a prime: a length that it divides is left for the runtime to work out. */
export function createGraph(freeBatch?: number): Graph {
  const known = new Map<string, Value>()

  function once(key: string, build: (name: string) => Value): Value {
    const value = known.get(key) ?? build(`#${known.size}`)
    known.set(key, value)
    return value
  }

  function constant(data: Constant['data'], shape: Shape): Value {
    const digest = createHash('sha1').update(data).digest('base64')
    const key = `${data.BYTES_PER_ELEMENT} ${shape} ${digest}`
    return once(key, (name) => ({ kind: 'constant', name, shape, data }))
  }

  const graph: Graph = {
    hasFreeBatch: freeBatch !== undefined,
    apply(operator, inputs, shape, attributes = {}) {
      const key = JSON.stringify([operator, inputs.map((input) => input.name), attributes])
      return once(key, (name) => ({ kind: 'operation', name, shape, operator, inputs, attributes }))
    },
    floats: (data, shape) => constant(Float32Array.from(data), shape),
    integers: (data) => constant(BigInt64Array.from(data, BigInt), [data.length]),
    reshape(value, shape) {
      const source = isOperation(value, 'Reshape') ? value.inputs[0] : value
      if (sameShape(source.shape, shape)) return source
      const lengths = shape.map((length) => (freeBatch && length % freeBatch === 0 ? -1 : length))
      return graph.apply('Reshape', [source, graph.integers(lengths)], shape)
    },
    transpose(value, order) {
      const shape = order.map((axis) => value.shape[axis])
      const longAxes = order.filter((axis) => value.shape[axis] > 1)
      const movesNothing = longAxes.every((axis, at) => at === 0 || axis > longAxes[at - 1])
      if (movesNothing) return graph.reshape(value, shape)
      return graph.apply('Transpose', [value], shape, { perm: order })
    },
  }
  return graph
}

export function isOperation(value: Value, operator: string): value is Operation {
  return value.kind === 'operation' && value.operator === operator
}

/** Conditions are the only values that a network sees and that are not floats. */
export function isBoolean(value: Value): boolean {
  if (value.kind !== 'operation') return false
  if (['Reshape', 'Tile'].includes(value.operator)) return isBoolean(value.inputs[0])
  return ['Greater', 'Not'].includes(value.operator)
}

/** Everything that `outputs` need, each value after its inputs. */
export function neededFor(outputs: readonly Value[]): Value[] {
  const needed = new Set(outputs)
  for (const value of needed) {
    if (value.kind === 'operation') value.inputs.forEach((input) => needed.add(input))
  }
  const position = (value: Value) => (value.name[0] === '#' ? Number(value.name.slice(1)) : -1)
  return [...needed].sort((first, second) => position(first) - position(second))
}
