import protobuf from 'protobufjs/minimal.js'
import {
  neededFor,
  type Attribute,
  type Constant,
  type Input,
  type Operation,
  type Value,
} from './graph.ts'
import type { Shape } from './shape.ts'

const IR_VERSION = 9
const OPERATOR_SET = 20

// Field numbers and enumerations from onnx.proto.
const MODEL = { irVersion: 1, producer: 2, graph: 7, operatorSet: 8 }
const OPERATOR_SET_ID = { domain: 1, version: 2 }
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 }
const NODE = { input: 1, output: 2, name: 3, operator: 4, attribute: 5 }
const ATTRIBUTE = { name: 1, float: 2, integer: 3, integers: 8, type: 20 }
const ATTRIBUTE_TYPE = { float: 1, integer: 2, integers: 7 }
const TENSOR = { length: 1, type: 2, name: 8, bytes: 9 }
export const ELEMENT_TYPE = { float32: 1, int64: 7 }
const VALUE_INFO = { name: 1, type: 2 }
const TYPE = { tensor: 1 }
const TENSOR_TYPE = { element: 1, shape: 2 }
const SHAPE = { axis: 1 }
const AXIS = { length: 1, name: 2 }

type Field = (writer: protobuf.Writer) => void

/** An ONNX file. An axis of an input or output whose length is `freeBatch` takes any length. */
export function encodeModel(
  inputs: readonly Input[],
  outputs: Record<string, Value>,
  freeBatch?: number,
): Uint8Array {
  const values = neededFor(Object.values(outputs))
  const results = Object.entries(outputs).map(([name, value]) => renamed(value, name))
  const operations = [...values.filter((value) => value.kind === 'operation'), ...results]
  const constants = values.filter((value) => value.kind === 'constant')
  const fields = [
    integer(MODEL.irVersion, IR_VERSION),
    text(MODEL.producer, 'Millwright'),
    message(MODEL.operatorSet, [integer(OPERATOR_SET_ID.version, OPERATOR_SET)]),
    message(MODEL.graph, [
      text(GRAPH.name, 'network'),
      ...operations.map((operation) => message(GRAPH.node, node(operation))),
      ...constants.map((constant) => message(GRAPH.initializer, tensor(constant))),
      ...inputs.map((input) => message(GRAPH.input, valueInfo(input, freeBatch))),
      ...results.map((result) => message(GRAPH.output, valueInfo(result, freeBatch))),
    ]),
  ]
  const writer = protobuf.Writer.create()
  fields.forEach((field) => field(writer))
  return new Uint8Array(writer.finish())
}

function renamed(value: Value, name: string): Operation {
  const { shape } = value
  return { kind: 'operation', name, shape, operator: 'Identity', inputs: [value], attributes: {} }
}

function node({ name, operator, inputs, attributes }: Operation): Field[] {
  return [
    ...inputs.map((input) => text(NODE.input, input.name)),
    text(NODE.output, name),
    text(NODE.name, name),
    text(NODE.operator, operator),
    ...Object.entries(attributes).map(([key, value]) =>
      message(NODE.attribute, [text(ATTRIBUTE.name, key), ...attribute(value)]),
    ),
  ]
}

function attribute(value: Attribute): Field[] {
  if (typeof value === 'number') {
    return [integer(ATTRIBUTE.type, ATTRIBUTE_TYPE.integer), integer(ATTRIBUTE.integer, value)]
  }
  if ('float' in value) {
    return [integer(ATTRIBUTE.type, ATTRIBUTE_TYPE.float), float(ATTRIBUTE.float, value.float)]
  }
  return [
    integer(ATTRIBUTE.type, ATTRIBUTE_TYPE.integers),
    ...value.map((item) => integer(ATTRIBUTE.integers, item)),
  ]
}

function tensor({ name, shape, data }: Constant): Field[] {
  return [
    ...shape.map((length) => integer(TENSOR.length, length)),
    integer(TENSOR.type, data instanceof Float32Array ? ELEMENT_TYPE.float32 : ELEMENT_TYPE.int64),
    text(TENSOR.name, name),
    bytes(TENSOR.bytes, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)),
  ]
}

function valueInfo({ name, shape }: { name: string; shape: Shape }, freeBatch?: number): Field[] {
  const axes = shape.map((length) =>
    message(SHAPE.axis, [
      length === freeBatch ? text(AXIS.name, 'batch') : integer(AXIS.length, length),
    ]),
  )
  const type = [
    integer(TENSOR_TYPE.element, ELEMENT_TYPE.float32),
    message(TENSOR_TYPE.shape, axes),
  ]
  return [text(VALUE_INFO.name, name), message(VALUE_INFO.type, [message(TYPE.tensor, type)])]
}

/** The bytes of each constant in an ONNX file, by name. */
export function decodeConstants(file: Uint8Array): Map<string, Uint8Array> {
  const [graph] = nestedFields(file, MODEL.graph)
  const constants = nestedFields(graph, GRAPH.initializer).map((constant) => {
    const [name] = nestedFields(constant, TENSOR.name)
    return [new TextDecoder().decode(name), nestedFields(constant, TENSOR.bytes)[0]] as const
  })
  return new Map(constants)
}

function nestedFields(message: Uint8Array, field: number): Uint8Array[] {
  const reader = protobuf.Reader.create(message)
  const found = []
  while (reader.pos < reader.len) {
    const key = reader.uint32()
    if (key >>> 3 === field) found.push(reader.bytes())
    else reader.skipType(key & 7)
  }
  return found
}

const WIRE = { varint: 0, delimited: 2, fixed32: 5 }

const tag = (writer: protobuf.Writer, field: number, wire: number) =>
  writer.uint32((field << 3) | wire)

function integer(field: number, value: number): Field {
  return (writer) => tag(writer, field, WIRE.varint).int64(value)
}

function float(field: number, value: number): Field {
  return (writer) => tag(writer, field, WIRE.fixed32).float(value)
}

function text(field: number, value: string): Field {
  return (writer) => tag(writer, field, WIRE.delimited).string(value)
}

function bytes(field: number, value: Uint8Array): Field {
  return (writer) => tag(writer, field, WIRE.delimited).bytes(value)
}

function message(field: number, fields: Field[]): Field {
  return (writer) => {
    tag(writer, field, WIRE.delimited).fork()
    fields.forEach((inner) => inner(writer))
    writer.ldelim()
  }
}
