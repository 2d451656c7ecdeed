import { randomUUID } from 'node:crypto'
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join as joinPath } from 'node:path'
import { join } from './stretches.ts'

/** 32 MB. Nearly every recording is shorter, and never touches the disk. */
const MOST_IN_MEMORY = 8_000_000

/** Samples in memory, or where they lie in the spool's file. */
type Part = Float32Array | { position: number; length: number }

/** One channel's samples, first in, first out. */
export interface SampleQueue {
  add(samples: Float32Array): void
  take(count: number): Float32Array
}

export type Spool = ReturnType<typeof createSpool>

/** Holds recordings of any length in bounded memory, so that all is read before any is stored. */
export function createSpool() {
  let descriptor: number | undefined
  let [inMemory, size] = [0, 0]

  function keep(samples: Float32Array): Part {
    inMemory += samples.length
    if (inMemory <= MOST_IN_MEMORY) return samples
    writeFileSync((descriptor ??= openNameless()), samples)
    size += samples.byteLength
    return { position: size - samples.byteLength, length: samples.length }
  }

  function cut(part: Part, from: number, to: number): Float32Array {
    if (part instanceof Float32Array) return part.subarray(from, to)
    const samples = new Float32Array(to - from)
    const position = part.position + from * samples.BYTES_PER_ELEMENT
    readSync(descriptor!, samples, 0, samples.byteLength, position)
    return samples
  }

  function newQueue(): SampleQueue {
    const parts: Part[] = []
    let used = 0
    return {
      add: (samples) => void (samples.length > 0 && parts.push(keep(samples))),
      take(count) {
        const taken = []
        while (count > 0) {
          const end = Math.min(parts[0].length, used + count)
          taken.push(cut(parts[0], used, end))
          count -= end - used
          used = end < parts[0].length ? end : 0
          if (used === 0) parts.shift()
        }
        return join(taken, Float32Array)
      },
    }
  }

  return { newQueue, close: () => void (descriptor !== undefined && closeSync(descriptor)) }
}

/** A file without a name goes when it is closed, even if this process is killed. */
function openNameless(): number {
  const path = joinPath(tmpdir(), `millwright-${randomUUID()}`)
  const descriptor = openSync(path, 'wx+', 0o600)
  unlinkSync(path)
  return descriptor
}
