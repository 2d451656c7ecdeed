import '../../no-telemetry.ts'
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import type * as Runtime from 'onnxruntime-node'
import { mapValues } from './records.ts'
import { sizeOf } from './shape.ts'

// In a bundle, an import would load the library before its telemetry is turned off.
const { InferenceSession, Tensor } = createRequire(import.meta.url)(
  'onnxruntime-node',
) as typeof Runtime

export type Arrays = Record<string, Float32Array>

/** A computation that is ready to run. A free batch axis takes its length from the arrays. */
export interface Program {
  /** Its graph, on the engine that has one. */
  onnx?: Uint8Array
  run(inputs: Arrays): Promise<Arrays>
  dispose(): void
}

export interface Session extends Program {
  /** A free axis has length −1. */
  inputShapes: Record<string, number[]>
  outputShapes: Record<string, number[]>
}

/** These networks' operations are too small to gain from more. */
const MOST_THREADS = 4

/** ONNX Runtime also throws every error that it would log. */
const LOG_FATAL_ONLY = 4

/** The threads for each of `sessions` that run side by side. */
export function threadsEach(sessions: number): number {
  return Math.max(1, Math.floor(Math.min(availableParallelism(), MOST_THREADS) / sessions))
}

export function sessionOptions(threads: number): Runtime.InferenceSession.SessionOptions {
  return {
    intraOpNumThreads: threads,
    logSeverityLevel: LOG_FATAL_ONLY,
    // A planned block is allocated on top of the first run's memory, and is no faster.
    enableMemPattern: false,
    // Waiting threads would otherwise spin on cores that other work needs.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  }
}

/** Loads an ONNX file into ONNX Runtime. */
export async function openSession(bytes: Uint8Array, threads = threadsEach(1)): Promise<Session> {
  const session = await InferenceSession.create(bytes, sessionOptions(threads))
  const inputShapes = shapesOf(session.inputMetadata)
  return {
    inputShapes,
    outputShapes: shapesOf(session.outputMetadata),
    async run(inputs) {
      const feeds = mapValues(
        inputShapes,
        (shape, name) => new Tensor(inputs[name], shapeFor(inputs[name], shape)),
      )
      return mapValues(await session.run(feeds), (output) => output.data as Float32Array)
    },
    dispose: () => void session.release(),
  }
}

/** `shape`, with a free axis as long as `data` makes it. */
export function shapeFor(data: Float32Array, shape: readonly number[]): number[] {
  return shape.map((length) => (length < 0 ? data.length / -sizeOf(shape) : length))
}

function shapesOf(
  metadata: readonly Runtime.InferenceSession.ValueMetadata[],
): Record<string, number[]> {
  const lengthOf = (axis: number | string) => (typeof axis === 'number' ? axis : -1)
  return Object.fromEntries(
    metadata.map((value) => [value.name, value.isTensor ? value.shape.map(lengthOf) : []]),
  )
}
