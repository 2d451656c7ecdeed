import { mapValues } from './records.ts'
import type { Arrays } from './session.ts'
import { sizeOf, type Shape } from './shape.ts'

/** Bounds the memory of a long run, and keeps a chunk's tensors in the processor's cache. */
const CHUNK_SAMPLES = 64

interface Signature {
  /** The shape of one sample of each input. */
  inputs: Record<string, Shape>
  classes: number
}

/** The logits, [count, classes], of the first `count` samples of `inputs`. */
export async function logitsInChunks(
  { inputs: shapes, classes }: Signature,
  inputs: Arrays,
  count: number,
  run: (chunk: Arrays) => Promise<Arrays>,
): Promise<Float32Array> {
  const logits = new Float32Array(count * classes)
  for (let start = 0; start < count; start += CHUNK_SAMPLES) {
    const end = Math.min(start + CHUNK_SAMPLES, count)
    const chunk = mapValues(shapes, (shape, name) => {
      const size = sizeOf(shape)
      if (!(inputs[name]?.length >= count * size)) {
        throw new Error(`Input ${name} needs ${count} samples of ${size} numbers.`)
      }
      return inputs[name].subarray(start * size, end * size)
    })
    logits.set((await run(chunk)).logits, start * classes)
  }
  return logits
}
