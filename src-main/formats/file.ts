import { isAscii } from 'node:buffer'
import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { isOutOfRoom, UserError } from '../user-error.ts'
import { decoderFor } from './encoding.ts'
import { checkLimit } from './limits.ts'

/** Holds the lines above a table many times over, and keeps memory flat for a large file. */
const BLOCK_BYTES = 1 << 20

/** No text has a zero byte this early, unless it is UTF-16. */
const OPENING_BYTES = 1000

export interface File {
  path: string
  size: number
  /** The first block: all of a small file. */
  head: Buffer
}

export function openFile(path: string): File {
  const stats = explainingFailure(() => statSync(path))
  if (!stats.isFile()) {
    throw new UserError('This is not a file, or a folder with files to read.', 'Check the path.')
  }
  if (stats.size === 0) throw new UserError('The file is empty.', 'Export or copy it again.')
  return { path, size: stats.size, head: readBytes(path, 0, Math.min(stats.size, BLOCK_BYTES)) }
}

export function allBytes({ path, size, head }: File): Buffer {
  checkLimit(size, 'bytes of binary data')
  return size === head.length ? head : readBytes(path, 0, size)
}

/** The text in blocks of whole lines, each line ending in "\n" whatever the file uses. */
export function* textBlocks({ path, size, head }: File): Generator<string, void> {
  let decoder: TextDecoder | undefined
  let rest = ''
  for (let at = 0; at < size; at += BLOCK_BYTES) {
    const stream = at + BLOCK_BYTES < size
    const bytes = at === 0 ? head : readBytes(path, at, Math.min(size - at, BLOCK_BYTES))
    // ASCII reads alike in every encoding, so the first block with anything else decides.
    const isPlain = isAscii(bytes) && !bytes.subarray(0, OPENING_BYTES).includes(0)
    if (!isPlain) decoder ??= decoderFor(bytes) ?? refuseAsBinary(at)
    let text = rest + (decoder?.decode(bytes, { stream }) ?? bytes.toString('latin1'))
    // A final "\r" waits for the next block, which may hold its "\n".
    if (text.includes('\r')) text = text.replace(stream ? /\r\n|\r(?!$)/g : /\r\n?/g, '\n')
    if (!stream && !text.endsWith('\n')) text += '\n'
    const end = text.lastIndexOf('\n') + 1
    rest = text.slice(end)
    checkLimit(rest.length, 'characters in a line')
    if (end > 0) yield text.slice(0, end)
  }
}

function refuseAsBinary(at: number): never {
  if (at > 0) throw damaged('its text gives way to something else')
  throw new UserError(
    'The file is in no format that Millwright reads.',
    'Export it as CSV, WAV, UFF or MAT from the program that wrote it.',
  )
}

/** What a decoder's failure means. Running out of memory or stack says nothing about the file. */
export function undecodable(error: unknown, detail: string): unknown {
  return error instanceof UserError || isOutOfRoom(error) ? error : damaged(detail)
}

export function damaged(detail: string): UserError {
  return new UserError(`The file is cut off or damaged: ${detail}.`, 'Export or copy it again.')
}

export function endsWithLineBreak(path: string): boolean {
  const { size } = explainingFailure(() => statSync(path))
  const length = Math.min(2, size)
  // UTF-16 has a zero byte after it.
  return /[\r\n]\0?$/.test(readBytes(path, size - length, length).toString('latin1'))
}

/** Infinity for a file that cannot be seen, so that reading it says why. */
export function sizeOf(path: string): number {
  try {
    return statSync(path).size
  } catch {
    return Infinity
  }
}

/** Part of a file, which must be there. */
export function readBytes(path: string, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  const count = explainingFailure(() => {
    const descriptor = openSync(path, 'r')
    try {
      return readSync(descriptor, bytes, 0, length, position)
    } finally {
      closeSync(descriptor)
    }
  })
  if (count < length) throw damaged('it shrank while it was read')
  return bytes
}

function explainingFailure<Result>(access: () => Result): Result {
  try {
    return access()
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ENOTDIR') {
      throw new UserError('The file does not exist.', 'Check its name and folder.')
    }
    throw new UserError(
      `The file cannot be opened (${code}).`,
      'Check that you may read it, and close any program that holds it.',
    )
  }
}
