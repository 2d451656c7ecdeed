import { range } from '../../signal/statistics.ts'
import { mapValues } from './records.ts'
import type { Arrays, Program } from './session.ts'
import { sizeOf, type Shape } from './shape.ts'

/** Bounds the memory of a long run, and keeps a chunk's tensors in the processor's cache. */
const CHUNK_SAMPLES = 64

interface Signature {
  /** The shape of one sample of each input. */
  inputs: Record<string, Shape>
  classes: number
}

/** The logits, [count, classes], of the first `count` samples. The programs share the work. */
export async function logitsInChunks(
  programs: readonly Program[],
  { inputs: shapes, classes }: Signature,
  inputs: Arrays,
  count: number,
  /** Given whole with every chunk. */
  weights: Arrays = {},
): Promise<Float32Array> {
  checkLengths(shapes, inputs, count)
  const logits = new Float32Array(count * classes)
  const starts = range(Math.ceil(count / CHUNK_SAMPLES))
    .map((chunk) => chunk * CHUNK_SAMPLES)
    .values()
  await Promise.all(
    programs.map(async (program) => {
      for (const start of starts) {
        const chunk = samplesOf(shapes, inputs, start, Math.min(start + CHUNK_SAMPLES, count))
        logits.set((await program.run({ ...chunk, ...weights })).logits, start * classes)
      }
    }),
  )
  return logits
}

export function checkLengths(shapes: Record<string, Shape>, arrays: Arrays, count: number): void {
  for (const [name, shape] of Object.entries(shapes)) {
    if (!(arrays[name]?.length >= count * sizeOf(shape))) {
      throw new Error(`Input ${name} needs ${count} samples of ${sizeOf(shape)} numbers.`)
    }
  }
}

/** Views of the samples from `start` up to `end`. `shapes` are those of one sample. */
export function samplesOf(
  shapes: Record<string, Shape>,
  arrays: Arrays,
  start: number,
  end: number,
): Arrays {
  return mapValues(shapes, (shape, name) =>
    arrays[name].subarray(start * sizeOf(shape), end * sizeOf(shape)),
  )
}
