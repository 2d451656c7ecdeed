import {
  engine,
  KernelBackend,
  registerBackend,
  registerKernel,
  type backend_util,
  type DataType,
  type Tensor,
  type TensorInfo,
} from '@tensorflow/tfjs'
import { onBackend } from './backend.ts'
import { createGraph, isBoolean, type Input, type Value } from './graph.ts'
import { KERNELS } from './kernels/all.ts'
import { filled } from './kernels/elementwise.ts'
import { encodeModel } from './onnx-file.ts'
import { mapValues } from './records.ts'
import type { Shape } from './shape.ts'

const TRACER = 'tracer'

/** Below every real backend, so that TensorFlow.js never picks it unasked. */
const PRIORITY = -1

export type Computation = (inputs: Record<string, Tensor>) => Record<string, Tensor>

/** A backend whose data are values of a graph: its kernels record themselves instead of running. */
class Tracer extends KernelBackend {
  graph = createGraph()

  override write(values: backend_util.BackendValues, shape: number[], dtype: DataType): Value {
    if (!(values instanceof Float32Array)) throw new Error(`The engine has no ${dtype} constants.`)
    const isUniform = values.every((value) => value === values[0])
    return isUniform ? filled(this.graph, shape, values[0]) : this.graph.floats(values, shape)
  }

  override disposeData = () => false
  override numDataIds = () => 0
  override incRef() {}
  override dispose() {}
}

const tracer = new Tracer()
registerBackend(TRACER, () => tracer, PRIORITY)

for (const [kernelName, kernel] of Object.entries(KERNELS)) {
  registerKernel({
    kernelName,
    backendName: TRACER,
    kernelFunc({ inputs, attrs }) {
      const result = kernel(tracer.graph, mapValues(inputs, valueOf), attrs as never)
      return Array.isArray(result) ? result.map(tensorInfo) : tensorInfo(result)
    },
  })
}

function valueOf(tensor: TensorInfo | undefined): Value {
  return tensor!.dataId as Value
}

function tensorInfo(value: Value): TensorInfo {
  return { dataId: value, shape: [...value.shape], dtype: isBoolean(value) ? 'bool' : 'float32' }
}

/** A tensor with a shape and no numbers. Only while tracing. */
export function placeholder(name: string, shape: Shape): Tensor {
  return engine().makeTensorFromTensorInfo(tensorInfo({ kind: 'input', name, shape }))
}

/** A constant that keeps its name in the file, so that it can be read back. Only while tracing. */
export function namedConstant(name: string, shape: Shape, data: Float32Array): Tensor {
  return engine().makeTensorFromTensorInfo(tensorInfo({ kind: 'constant', name, shape, data }))
}

/** Runs `work` for its shapes alone: nothing is computed. */
export function tracing<Result>(work: () => Result, freeBatch?: number): Result {
  tracer.graph = createGraph(freeBatch)
  try {
    return onBackend(TRACER, work)
  } finally {
    tracer.graph = createGraph()
  }
}

/** The ONNX file that does what `compute` does to inputs of these shapes. */
export function trace(
  shapes: Record<string, Shape>,
  compute: Computation,
  freeBatch?: number,
): Uint8Array {
  return tracing(() => {
    const inputs = mapValues(shapes, (shape, name) => placeholder(name, shape))
    const outputs = mapValues(compute(inputs), valueOf)
    return encodeModel(Object.values(inputs).map(valueOf) as Input[], outputs, freeBatch)
  }, freeBatch)
}

/** Primes that divide no length of a sample or a weight. */
const STAND_IN_BATCHES = [10_007, 10_009]

/** As `trace`, for any batch size. Two sizes must give one file, or the size has leaked into it. */
export function traceAnyBatch(
  shapesFor: (batch: number) => Record<string, Shape>,
  compute: Computation,
): Uint8Array {
  const [first, second] = STAND_IN_BATCHES.map((batch) => trace(shapesFor(batch), compute, batch))
  if (Buffer.compare(first, second) !== 0) {
    throw new Error('In inference, a network may use its batch size only to reshape.')
  }
  return first
}
