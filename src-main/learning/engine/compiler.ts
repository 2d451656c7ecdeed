import { tensor } from '@tensorflow/tfjs'
import type { Engine } from '../../vocabulary.ts'
import { range } from '../../signal/statistics.ts'
import { onBackend } from './backend.ts'
import { mapValues } from './records.ts'
import { openSession, shapeFor, threadsEach, type Arrays, type Program } from './session.ts'
import { openSessionThread } from './session-thread.ts'
import { type Shape } from './shape.ts'
import { loadTensorflow } from './tensorflow.ts'
import { trace, traceAnyBatch, type Computation } from './tracer.ts'

type Shapes = Record<string, Shape>

/** Makes a computation runnable on one engine, as `copies` programs that can run side by side. */
export interface Compiler {
  fixed(shapes: Shapes, compute: Computation, copies: number): Promise<Program[]>
  anyBatch(
    shapesFor: (batch: number) => Shapes,
    compute: Computation,
    copies: number,
  ): Promise<Program[]>
}

export function compilerFor(engine: Engine): Compiler {
  return engine === 'onnx' ? tracingCompiler : eagerCompiler(loadTensorflow())
}

const tracingCompiler: Compiler = {
  fixed: (shapes, compute, copies) => openSessions(trace(shapes, compute), shapes, copies),
  anyBatch: (shapesFor, compute, copies) =>
    openSessions(traceAnyBatch(shapesFor, compute), shapesFor(-1), copies),
}

/** The session on this thread comes last, so that the others have their work before it blocks. */
async function openSessions(bytes: Uint8Array, shapes: Shapes, copies: number): Promise<Program[]> {
  const threads = threadsEach(copies)
  const others = range(copies - 1).map(() => openSessionThread(bytes, shapes, threads))
  return [...others, await openSession(bytes, threads)].map((one) => ({ ...one, onnx: bytes }))
}

/** Runs the operations one by one on a TensorFlow.js backend. */
function eagerCompiler(backend: string): Compiler {
  async function fixed(shapes: Shapes, compute: Computation, copies: number): Promise<Program[]> {
    const run = async (arrays: Arrays) =>
      onBackend(backend, () => {
        const inputs = mapValues(shapes, (shape, name) =>
          tensor(arrays[name], shapeFor(arrays[name], shape)),
        )
        return mapValues(compute(inputs), (output) => output.dataSync<'float32'>().slice())
      })
    return range(copies).map(() => ({ run, dispose() {} }))
  }
  return { fixed, anyBatch: (shapesFor, compute, copies) => fixed(shapesFor(-1), compute, copies) }
}
