import { tensor } from '@tensorflow/tfjs'
import type { Engine } from '../../vocabulary.ts'
import { onBackend } from './backend.ts'
import { mapValues } from './records.ts'
import { openSession, shapeFor, type Program } from './session.ts'
import type { Shape } from './shape.ts'
import { loadTensorflow } from './tensorflow.ts'
import { trace, traceAnyBatch, type Computation } from './tracer.ts'

type Shapes = Record<string, Shape>

/** Makes a computation runnable on one engine. */
export interface Compiler {
  fixed(shapes: Shapes, compute: Computation): Promise<Program>
  anyBatch(shapesFor: (batch: number) => Shapes, compute: Computation): Promise<Program>
}

export function compilerFor(engine: Engine): Compiler {
  return engine === 'onnx' ? tracingCompiler : eagerCompiler(loadTensorflow())
}

const tracingCompiler: Compiler = {
  fixed: (shapes, compute) => openSession(trace(shapes, compute)),
  anyBatch: (shapesFor, compute) => openSession(traceAnyBatch(shapesFor, compute)),
}

/** Runs the operations one by one on a TensorFlow.js backend. */
export function eagerCompiler(backend: string): Compiler {
  async function fixed(shapes: Shapes, compute: Computation): Promise<Program> {
    return {
      run: async (arrays) =>
        onBackend(backend, () => {
          const inputs = mapValues(shapes, (shape, name) =>
            tensor(arrays[name], shapeFor(arrays[name], shape)),
          )
          return mapValues(compute(inputs), (output) => Float32Array.from(output.dataSync()))
        }),
      dispose() {},
    }
  }
  return { fixed, anyBatch: (shapesFor, compute) => fixed(shapesFor(-1), compute) }
}
