import { crc32, inflateRawSync } from 'node:zlib'
import { isOutOfRoom } from '../../user-error.ts'
import { bytesOfBuffer } from '../bytes.ts'
import { damaged } from '../file.ts'

const [DIRECTORY_END, DIRECTORY_ENTRY] = [Buffer.from('PK\x05\x06'), 0x02014b50]
/** In a directory entry, this means "see the ZIP64 field". */
const ELSEWHERE = 0xffffffff

export interface ZipEntry {
  name: string
  /** Once expanded, as the directory claims. */
  size: number
  /** Never expands past `size`, and checks the checksum. */
  expand(): Buffer
}

export function listZip(archive: Buffer): ZipEntry[] {
  const bytes = bytesOfBuffer(archive)
  const end = archive.lastIndexOf(DIRECTORY_END)
  if (end < 0) throw damaged('the list of its parts is missing')
  const directory = bytes.slice(end, 22)
  let at = directory.readUInt32LE(16)
  return Array.from({ length: directory.readUInt16LE(8) }, () => {
    const entry = bytes.slice(at, 46)
    if (entry.readUInt32LE(0) !== DIRECTORY_ENTRY) throw damaged('the list of its parts is wrong')
    const [nameBytes, extraBytes, commentBytes] = [28, 30, 32].map((to) => entry.readUInt16LE(to))
    const name = bytes.slice(at + 46, nameBytes).toString()
    let long = at + 46 + nameBytes + 4
    const [size, packedSize, start] = [24, 20, 42].map((offset) => {
      const value = entry.readUInt32LE(offset)
      if (value !== ELSEWHERE) return value
      long += 8
      return Number(bytes.slice(long - 8, 8).readBigUInt64LE())
    })
    at += 46 + nameBytes + extraBytes + commentBytes
    const expand = () => {
      const local = bytes.slice(start, 30)
      const packed = bytes.slice(
        start + 30 + local.readUInt16LE(26) + local.readUInt16LE(28),
        packedSize,
      )
      const content = entry.readUInt16LE(10) === 0 ? packed : inflate(packed, size)
      if (content?.length === size && crc32(content) === entry.readUInt32LE(16)) return content
      throw damaged('a part of it does not expand to what it claims')
    }
    return { name, size, expand }
  })
}

function inflate(packed: Buffer, size: number): Buffer | null {
  try {
    return inflateRawSync(packed, { maxOutputLength: size + 1, chunkSize: 1 << 18 })
  } catch (error) {
    if (isOutOfRoom(error)) throw error
    return null
  }
}
