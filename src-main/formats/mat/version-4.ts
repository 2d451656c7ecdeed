import { bytesOfFile, type Bytes } from '../bytes.ts'
import { damaged, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { OpenedFile } from '../recording.ts'
import { SAMPLE_TYPES } from '../sample-types.ts'
import { storedMatrix, type Variables } from './matrix.ts'
import { openMat } from './open-mat.ts'

const HEADER_BYTES = 20
const LONGEST_NAME = 256
const { float64, float32, int32, int16, uint16, uint8 } = SAMPLE_TYPES
/** By the tens of a variable's code. Its thousands give the byte order, and its ones the kind. */
const TYPES = [float64, float32, int32, int16, uint16, uint8]
const KINDS = [null, 'text', 'sparse']

export function openMat4(file: File): Promise<OpenedFile> {
  const bytes = bytesOfFile(file)
  const variables: Variables = { matrices: [], texts: [], others: [] }
  for (let at = 0, count = 1; at < bytes.size; count++) {
    checkLimit(count, 'variables')
    at = readVariable(bytes, at, variables)
  }
  return openMat(file, 'MAT v4', variables)
}

/** Returns where the next one starts. */
function readVariable(bytes: Bytes, start: number, { matrices, others }: Variables): number {
  const header = bytes.viewFrom(start, HEADER_BYTES)
  const littleEndian = header.getUint32(0, true) < 1000
  const [code, rows, columns, isComplex, nameBytes] = [0, 4, 8, 12, 16].map((at) =>
    header.getUint32(at, littleEndian),
  )
  const type = TYPES[Math.floor((code - (littleEndian ? 0 : 1000)) / 10)]
  const kind = KINDS[code % 10]
  if (!type || kind === undefined || isComplex > 1 || nameBytes > LONGEST_NAME) {
    throw damaged('something else stands where a variable should')
  }
  const [name] = bytes
    .slice(start + HEADER_BYTES, nameBytes)
    .toString('latin1')
    .split('\0')
  const at = start + HEADER_BYTES + nameBytes
  const end = at + rows * columns * type.size * (1 + isComplex)
  if (end > bytes.size) {
    throw damaged(`${name} does not hold the ${rows * columns} numbers that it claims`)
  }
  if (kind || isComplex) others.push(`${name} (${kind ?? 'complex numbers'})`)
  else if (end > at)
    matrices.push(storedMatrix(name, { rows, columns }, bytes, { at, type, littleEndian }))
  return end
}
