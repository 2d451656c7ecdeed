import type { Bytes } from '../bytes.ts'
import { damaged } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { NOTE_CHUNKS } from './notes.ts'

const HEAD_BYTES = 8
/** In RF64, this size means "see the ds64 chunk". */
const SIZE_ELSEWHERE = 0xffffffff
/** Less than a disk's sector after the sound is padding or a tag, and so many zeros are unused room. */
const SECTOR_BYTES = 512

/** A recorder that cannot go back to its header writes nothing there, or about the most that fits. */
const isUnsized = (size: number) =>
  size === 0 || [2 ** 31, 2 ** 32].some((most) => Math.abs(size - most) <= 2 ** 16)

/** The chunks that describe the sound, and where the sound lies. */
export function findChunks(bytes: Bytes, littleEndian: boolean) {
  const sizeAt = (at: number) => bytes.viewFrom(at + 4, 4).getUint32(0, littleEndian)
  const idAt = (at: number) => bytes.slice(at, 4).toString('latin1')
  const hasIdAt = (at: number) => at + HEAD_BYTES <= bytes.size && /^[ -~]{4}$/.test(idAt(at))
  const claimedEnd = isUnsized(sizeAt(0)) ? 0 : HEAD_BYTES + sizeAt(0)
  const isChunkAt = (at: number) =>
    hasIdAt(at) && at + HEAD_BYTES + sizeAt(at) <= Math.max(bytes.size, claimedEnd)

  /** A header that was written before the recording ended claims too little, or nothing. */
  function soundSize(at: number, claimed: number): number {
    const end = at + claimed
    if (end > bytes.size) {
      const countsHeader = [0, HEAD_BYTES].includes(bytes.size - claimed)
      const isWhole = isUnsized(claimed) || countsHeader
      return isWhole ? usedEnd(bytes, at) - at : claimed
    }
    // Some writers leave out the byte that pads a chunk to an even size.
    if (isChunkAt(end) || isChunkAt(end + (claimed % 2))) return claimed
    const used = usedEnd(bytes, end)
    const isSound = used - end >= SECTOR_BYTES && !idAt(end).startsWith('ID3')
    return isSound || claimed === 0 ? used - at : claimed
  }

  const chunks = new Map<string, Buffer>()
  let data: { at: number; size: number } | undefined
  for (let at = 12, count = 0; hasIdAt(at); count++) {
    checkLimit(count, 'segments')
    const id = idAt(at)
    let size = sizeAt(at)
    const longSizes = chunks.get('ds64')
    if (size === SIZE_ELSEWHERE && longSizes && longSizes.length >= 16) {
      size = Number(longSizes.readBigUInt64LE(8))
    }
    at += HEAD_BYTES
    if (id === 'data' && !data) size = soundSize(at, size)
    if (at + size > bytes.size) {
      // Recorders leave all sorts of things after the sound.
      if (data && chunks.has('fmt ')) break
      throw damaged(`its "${id.trim()}" part claims ${size} bytes but has ${bytes.size - at}`)
    }
    if (id === 'data') data ??= { at, size }
    else if (['fmt ', 'ds64', ...NOTE_CHUNKS].includes(id)) {
      checkLimit(size, 'bytes of description')
      chunks.set(id, bytes.slice(at, size))
    }
    at += size + (size % 2)
  }
  if (!chunks.has('fmt ')) throw damaged('it does not describe its format')
  if (!data) throw damaged('it has no sound data')
  return { chunks, data }
}

/** The file's end, or the start of the room that a recorder set aside and never filled. */
function usedEnd(bytes: Bytes, from: number): number {
  const unused = Buffer.alloc(SECTOR_BYTES)
  const isUnusedBefore = (end: number, length: number) =>
    end - length >= from && bytes.slice(end - length, length).equals(unused.subarray(0, length))
  let end = bytes.size
  while (isUnusedBefore(end, SECTOR_BYTES)) end -= SECTOR_BYTES
  while (end < bytes.size && isUnusedBefore(end, 1)) end--
  return end
}
