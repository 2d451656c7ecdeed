import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { open } from 'node:fs/promises'

/**
 * A backup is a copy of the database that also holds the model files, in the table `backup_files`,
 * and ends with a seal: this mark, and the SHA-256 of everything before it.
 */
const MARK = Buffer.from('Millwright backup\n')
export const SEAL_BYTES = MARK.length + 32

export type OnShare = (share: number) => void

/** The seal for the first `length` bytes of a file. */
export async function sealFor(path: string, length: number, onShare: OnShare): Promise<Buffer> {
  const hash = createHash('sha256')
  const stream = createReadStream(path, { end: length - 1, highWaterMark: 1 << 22 })
  for await (const block of stream) {
    hash.update(block)
    onShare(stream.bytesRead / length)
  }
  return Buffer.concat([MARK, hash.digest()])
}

/** Null where the file ends in none. */
export async function readSeal(path: string): Promise<Buffer | null> {
  const file = await open(path)
  try {
    const { size } = await file.stat()
    if (size <= SEAL_BYTES) return null
    const { buffer } = await file.read(Buffer.alloc(SEAL_BYTES), 0, SEAL_BYTES, size - SEAL_BYTES)
    return buffer.subarray(0, MARK.length).equals(MARK) ? buffer : null
  } finally {
    await file.close()
  }
}
