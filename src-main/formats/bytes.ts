import { damaged, readBytes, type File } from './file.ts'
import { checkLimit } from './limits.ts'

const BLOCK_BYTES = 1 << 17
/** Enough for a stretch of interleaved channels, so that each channel does not read it again. */
const KEPT_BLOCKS = 128

/** Random access to a file or a buffer. Asking for bytes past the end is an error. */
export interface Bytes {
  size: number
  /** At least `length` bytes, and as many more as are at hand. */
  from(position: number, length: number): Buffer
  viewFrom(position: number, length: number): DataView
  slice(position: number, length: number): Buffer
}

/** Holds no more than 16 MB of the file at a time. */
export function bytesOfFile({ path, size, head }: File): Bytes {
  checkLimit(size, 'bytes of instrument data')
  if (size === head.length) return bytesOfBuffer(head)
  const blocks = new Map<number, Buffer>()
  return checked(size, (position, length) => {
    const start = position - (position % BLOCK_BYTES)
    if (position + length > start + BLOCK_BYTES) return readBytes(path, position, length)
    if (!blocks.has(start)) {
      if (blocks.size === KEPT_BLOCKS) blocks.delete(blocks.keys().next().value!)
      blocks.set(start, readBytes(path, start, Math.min(BLOCK_BYTES, size - start)))
    }
    return blocks.get(start)!.subarray(position - start)
  })
}

export function bytesOfBuffer(buffer: Buffer): Bytes {
  return checked(buffer.length, (position) => buffer.subarray(position))
}

function checked(size: number, read: Bytes['from']): Bytes {
  const from: Bytes['from'] = (position, length) => {
    if (!(position >= 0 && position + length <= size)) throw damaged('it ends too early')
    return read(position, length)
  }
  return {
    size,
    from,
    viewFrom(position, length) {
      const { buffer, byteOffset, byteLength } = from(position, length)
      return new DataView(buffer, byteOffset, byteLength)
    },
    slice: (position, length) => from(position, length).subarray(0, length),
  }
}
