import * as tf from '@tensorflow/tfjs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { onBackend } from '../../../../src-main/learning/engine/backend.ts'
import { KERNELS } from '../../../../src-main/learning/engine/kernels/all.ts'
import { mapValues } from '../../../../src-main/learning/engine/records.ts'
import { openSession } from '../../../../src-main/learning/engine/session.ts'
import { trace, traceAnyBatch } from '../../../../src-main/learning/engine/tracer.ts'
import { expectClose, noise } from '../fixtures.ts'

const positive = (x) => tf.add(tf.square(x), 0.5)
const convolve = (stride, pad) => (x, filter) => tf.conv2d(x, filter, stride, pad)
const select = (x, y) => tf.where(tf.greater(tf.tensor([1, 0, -1, 2]), 0), x, y)

/** Each case is an operation, then the shapes of its arguments. */
// prettier-ignore
const CASES = {
  Add: [[tf.add, [3, 4], [3, 4]], [tf.add, [2, 3, 4], [2, 1, 4]], [tf.add, [1024, 3], [3]]],
  Sub: [[tf.sub, [3, 1], [4]], [tf.sub, [1024, 3], [3]], [tf.sub, [3], [1024, 3]]],
  Multiply: [[tf.mul, [2, 3, 4], [3, 1]], [tf.mul, [1024, 3], [3]], [(x) => tf.mul(x, tf.ones([2, 3])), [3]]],
  RealDiv: [[(a, b) => tf.div(a, positive(b)), [3, 4], [4]]],
  Greater: [[(x, y) => tf.where(tf.greater(tf.tensor([[1], [0], [3]]), 0), x, y), [3, 4], [3, 4]]],
  Select: [[select, [3, 4], [3, 4]]],
  LogicalNot: [[select, [2, 3, 4], [2, 3, 4]]],
  Abs: [[tf.abs, [3, 4]]],
  Erf: [[tf.erf, [3, 4]]],
  Exp: [[tf.exp, [3, 4]]],
  Log: [[(x) => tf.log(positive(x)), [3, 4]]],
  Neg: [[tf.neg, [3, 4]]],
  Relu: [[tf.relu, [3, 4]]],
  Sigmoid: [[tf.sigmoid, [3, 4]]],
  Softplus: [[tf.softplus, [3, 4]]],
  Sqrt: [[(x) => tf.sqrt(positive(x)), [3, 4]]],
  Square: [[tf.square, [3, 4]]],
  Step: [[(x) => tf.mul(x, tf.step(tf.mul(tf.relu(x), 1e-20))), [3, 4]]],
  Fill: [[(x) => tf.add(x, tf.fill([3, 4], 2.5)), [4]]],
  ZerosLike: [[(x) => tf.concat([x, tf.zerosLike(x)]), [3, 4]]],
  Sum: [[tf.sum, [3, 4]], [(x) => tf.sum(x, 1, true), [2, 3, 4]], [(x) => tf.sum(x, [2, 0]), [2, 3, 4, 2]], [(x) => tf.sum(x, 1), [3, 1]]],
  Mean: [[(x) => tf.mean(x, 0), [3, 4]], [(x) => tf.mean(x, -1), [3, 4]], [(x) => tf.mean(x, [1, 2]), [2, 3, 4, 5]]],
  Max: [[tf.logSoftmax, [3, 4]], [(x) => tf.logSoftmax(tf.add(x, [[0], [-60], [60]])), [3, 4]]],
  Softmax: [[tf.softmax, [2, 3, 4]]],
  Identity: [[tf.clone, [3]]],
  Cast: [[(x) => tf.cast(x, 'float32'), [3]], [select, [4], [4]]],
  Reshape: [[(x) => tf.reshape(tf.reshape(x, [-1]), [2, -1]), [3, 4]]],
  ExpandDims: [[(x) => tf.expandDims(x, 1), [3, 4]]],
  Transpose: [[(x) => tf.transpose(x, [2, 0, 1]), [2, 3, 4]], [(x) => tf.transpose(x, [1, 0, 2]), [1, 3, 4]]],
  Tile: [[(x) => tf.tile(x, [2, 3]), [3, 2]]],
  Slice: [[(x) => tf.slice(x, [0, 1, 2], [-1, 2, 1]), [2, 4, 4]]],
  PadV2: [[(x) => tf.pad(x, [[1, 0], [2, 3]], 7), [3, 4]]],
  Concat: [[(a, b) => tf.concat([a, b], -1), [3, 2], [3, 4]]],
  SplitV: [[(x) => tf.concat(tf.split(x, [1, 3], 1).reverse(), 1), [3, 4]]],
  Pack: [[(a, b) => tf.stack([a, b], 1), [3, 4], [3, 4]]],
  Unpack: [[(x) => tf.sub(...tf.unstack(x, 1)), [3, 2, 4]]],
  BatchMatMul: [
    [tf.matMul, [3, 4], [4, 5]],
    [tf.matMul, [2, 130, 6], [2, 6, 3]],
    [(a, b) => tf.matMul(a, b, true, false), [2, 4, 3], [2, 4, 5]],
    [(a, b) => tf.matMul(a, b, false, true), [2, 2, 3, 4], [2, 2, 5, 4]],
    [(a, b) => tf.matMul(a, b, true, true), [4, 3], [5, 4]],
  ],
  Conv2D: [[convolve(1, 'same'), [2, 5, 6, 3], [3, 3, 3, 4]], [(x, filter) => tf.conv1d(x, filter, 1, 'same'), [2, 6, 3], [3, 3, 4]]],
  Conv2DBackpropInput: [[convolve(2, 'same'), [2, 8, 6, 3], [3, 3, 3, 4]], [convolve(2, 'same'), [2, 4, 6, 3], [1, 1, 3, 4]]],
  Conv2DBackpropFilter: [[convolve(1, 'same'), [2, 8, 8, 8], [3, 3, 8, 9]], [convolve(1, 'same'), [3, 5, 7, 9], [3, 3, 9, 8]]],
}

/** Gives an operation's value, and the gradient by each argument of a random mixture of it. */
function valueAndGradients(operation) {
  return (inputs) => {
    const operands = Object.values(inputs)
    const value = operation(...operands)
    const mixture = tf.tensor(noise(value.shape, 99), value.shape)
    const gradients = tf.grads(operation)(operands, mixture)
    return { value, ...Object.fromEntries(gradients.map((gradient, at) => [`d${at}`, gradient])) }
  }
}

function problem(shapeList) {
  const shapes = Object.fromEntries(shapeList.map((shape, at) => [`x${at}`, shape]))
  return { shapes, arrays: mapValues(shapes, (shape, name) => noise(shape, Number(name[1]))) }
}

function onCpu({ shapes, arrays }, compute) {
  return onBackend('cpu', () => {
    const outputs = compute(mapValues(shapes, (shape, name) => tf.tensor(arrays[name], shape)))
    return mapValues(outputs, (output) => ({ shape: output.shape, data: output.dataSync() }))
  })
}

async function expectSameAsCpu(task, compute, bytes = trace(task.shapes, compute)) {
  const session = await openSession(bytes, 1)
  const actual = await session.run(task.arrays)
  session.dispose()
  for (const [name, { shape, data }] of Object.entries(onCpu(task, compute))) {
    expect(session.outputShapes[name].slice(1)).toEqual(shape.slice(1))
    expectClose(actual[name], data, 2e-5)
  }
}

test('every kernel has a case', () => {
  expect(Object.keys(CASES).sort()).toEqual(Object.keys(KERNELS).sort())
})

describe.each(Object.entries(CASES))('%s', (kernel, cases) => {
  test.for(cases)(
    "gives the CPU backend's value and gradients, case %#",
    async ([operation, ...shapes]) => {
      const [task, compute] = [problem(shapes), valueAndGradients(operation)]
      await expectSameAsCpu(task, compute)
      const { kernelNames } = await tf.profile(() => void onCpu(task, compute))
      expect(kernelNames).toContain(kernel)
    },
  )
})

describe('a convolution of any geometry', () => {
  const between = (min, max) => fc.integer({ min, max })
  const channels = fc.constantFrom(1, 3, 8)
  const geometry = fc.record({
    image: fc.tuple(between(1, 2), between(4, 9), between(4, 9), channels),
    size: fc.oneof(fc.constant([3, 3]), fc.tuple(between(1, 4), between(1, 4))),
    outputs: channels,
    stride: fc.oneof(fc.constant(1), fc.tuple(between(1, 3), between(1, 3))),
    pad: fc.constantFrom('same', 'valid'),
  })

  test('matches the CPU backend in training', () =>
    fc.assert(
      fc.asyncProperty(geometry, ({ image, size, outputs, stride, pad }) => {
        const task = problem([image, [...size, image[3], outputs]])
        return expectSameAsCpu(task, valueAndGradients(convolve(stride, pad)))
      }),
    ))

  test('matches it with a free batch axis', () =>
    fc.assert(
      fc.asyncProperty(geometry, ({ image, size, outputs, stride, pad }) => {
        const task = problem([image, [...size, image[3], outputs]])
        const compute = ({ x0, x1 }) => ({ value: convolve(stride, pad)(x0, x1) })
        const shapesFor = (batch) => ({ ...task.shapes, x0: image.with(0, batch) })
        return expectSameAsCpu(task, compute, traceAnyBatch(shapesFor, compute))
      }),
    ))
})

test.for([
  [(x) => tf.conv2d(x, tf.ones([2, 2, 1, 1]), 1, 'same', 'NHWC', 2), /dilation/],
  [(x) => tf.step(x, 0.1), /leaky/],
  [(x) => tf.cast(x, 'int32'), /int32/],
  [tf.sin, /Sin/],
])('refuses what it cannot record, case %#', ([operation, message]) => {
  expect(() => trace({ x: [1, 4, 4, 1] }, ({ x }) => ({ y: operation(x) }))).toThrow(message)
})
