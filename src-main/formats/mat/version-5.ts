import { constants, inflateSync } from 'node:zlib'
import { bytesOfBuffer } from '../bytes.ts'
import { allBytes, damaged, undecodable, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { OpenedFile } from '../recording.ts'
import { SAMPLE_TYPES, type SampleType } from '../sample-types.ts'
import { countOf, LONGEST_TEXT, sidesOf, storedMatrix, type Variables } from './matrix.ts'
import { openMat } from './open-mat.ts'

interface Walk extends Variables {
  littleEndian: boolean
  visited: number
}

interface Element {
  type: number
  bytes: Buffer
}

const HEADER_BYTES = 128
const [MATRIX, COMPRESSED] = [14, 15]
const [CELL, STRUCT, TEXT, FIRST_NUMERIC, LAST_NUMERIC] = [1, 2, 4, 6, 15]
const WIDE_TEXT = [4, 17]
const [LOGICAL, COMPLEX] = [0x200, 0x800]

const STORED_TYPES: Record<number, SampleType | undefined> = {
  1: SAMPLE_TYPES.int8,
  2: SAMPLE_TYPES.uint8,
  3: SAMPLE_TYPES.int16,
  4: SAMPLE_TYPES.uint16,
  5: SAMPLE_TYPES.int32,
  6: SAMPLE_TYPES.uint32,
  7: SAMPLE_TYPES.float32,
  9: SAMPLE_TYPES.float64,
  12: SAMPLE_TYPES.int64,
  13: SAMPLE_TYPES.uint64,
}

export function openMat5(file: File): Promise<OpenedFile> {
  const bytes = allBytes(file)
  const littleEndian = bytes.toString('latin1', 126, HEADER_BYTES) === 'IM'
  const walk: Walk = { matrices: [], texts: [], others: [], littleEndian, visited: 0 }
  let expandedBytes = 0
  for (const element of elementsOf(bytes.subarray(HEADER_BYTES), walk)) {
    const plain = element.type === COMPRESSED ? expand(element, expandedBytes, walk) : element
    expandedBytes += plain.bytes.length
    visit(plain, null, 0, walk)
  }
  return openMat(file, 'MAT v5', walk)
}

function* elementsOf(bytes: Buffer, walk: Walk): Generator<Element, void> {
  for (let at = 0; at < bytes.length;) {
    const tag = wordAt(bytes, at, walk)
    // A small element packs its size beside its type, and its data into the tag's second word.
    const isSmall = tag >>> 16 !== 0
    const [type, size] = isSmall ? [tag & 0xffff, tag >>> 16] : [tag, wordAt(bytes, at + 4, walk)]
    const start = at + (isSmall ? 4 : 8)
    if (start + size > bytes.length) throw damaged('a variable claims more bytes than there are')
    yield { type, bytes: bytes.subarray(start, start + size) }
    at = type === COMPRESSED ? start + size : at + Math.ceil((start + size - at) / 8) * 8
  }
}

/** Reads the size from the first few bytes, so that too large a variable is never expanded. */
function expand({ bytes }: Element, expandedBytes: number, walk: Walk): Element {
  const opening = inflate(bytes.subarray(0, 1024), { finishFlush: constants.Z_SYNC_FLUSH })
  const size = wordAt(opening, 4, walk)
  checkLimit(expandedBytes + size, 'bytes of binary data')
  return take(elementsOf(inflate(bytes, { maxOutputLength: size + 16, chunkSize: 1 << 18 }), walk))
}

function inflate(bytes: Buffer, options: Parameters<typeof inflateSync>[1]): Buffer {
  try {
    return inflateSync(bytes, options)
  } catch (error) {
    throw undecodable(error, 'a compressed variable cannot be expanded')
  }
}

function visit({ type, bytes }: Element, path: string | null, depth: number, walk: Walk): void {
  checkLimit(++walk.visited, 'variables')
  checkLimit(depth, 'levels of nesting')
  if (type !== MATRIX) throw damaged('something else stands where a variable should')
  if (bytes.length === 0) return
  const parts = elementsOf(bytes, walk)
  const flags = wordAt(take(parts).bytes, 0, walk)
  const kind = flags & 0xff
  if (kind > LAST_NUMERIC) return void walk.others.push('a table or other object')
  const shape = readShape(take(parts).bytes, walk)
  const ownName = take(parts).bytes.toString('utf8', 0, 256)
  const name = path ?? ownName
  const count = countOf(shape)
  // MATLAB keeps the insides of objects in a variable without a name.
  if (name === '' || count === 0) return
  if (kind === CELL || kind === STRUCT) {
    const paths = kind === CELL ? cellPaths(name, count) : fieldPaths(name, count, parts, walk)
    for (const inner of paths) visit(take(parts), inner, depth + 1, walk)
    return
  }
  if (kind === TEXT && count === shape[1] && count <= LONGEST_TEXT) {
    walk.texts.push({ name, text: readText(take(parts), walk) })
  }
  const obstacle = whyNoMatrix(flags)
  const sides = sidesOf(shape)
  if (obstacle || !sides) {
    return void walk.others.push(`${name} (${obstacle ?? `${shape.length} dimensions`})`)
  }
  const values = take(parts)
  const stored = STORED_TYPES[values.type]
  if (!stored || values.bytes.length !== count * stored.size) {
    throw damaged(`${name} does not hold the ${count} numbers that it claims`)
  }
  const run = { at: 0, type: stored, littleEndian: walk.littleEndian }
  walk.matrices.push(storedMatrix(name, sides, bytesOfBuffer(values.bytes), run))
}

function readText({ type, bytes }: Element, { littleEndian }: Walk): string {
  const wide = littleEndian ? 'utf-16le' : 'utf-16be'
  return new TextDecoder(WIDE_TEXT.includes(type) ? wide : 'utf-8')
    .decode(bytes.subarray(0, 4 * LONGEST_TEXT))
    .trim()
}

function whyNoMatrix(flags: number): string | null {
  const kind = flags & 0xff
  if (kind === TEXT) return 'text'
  if (kind < FIRST_NUMERIC || flags & LOGICAL) return 'not plain numbers'
  return flags & COMPLEX ? 'complex numbers' : null
}

function readShape(bytes: Buffer, walk: Walk): number[] {
  if (bytes.length < 8 || bytes.length > 128) throw damaged('a variable has no proper size')
  return Array.from({ length: bytes.length >> 2 }, (_, index) => wordAt(bytes, 4 * index, walk))
}

function* cellPaths(name: string, count: number): Generator<string> {
  for (let index = 1; index <= count; index++) yield `${name}{${index}}`
}

function* fieldPaths(name: string, count: number, parts: Iterator<Element>, walk: Walk) {
  const width = wordAt(take(parts).bytes, 0, walk)
  const names = take(parts).bytes
  if (names.length === 0) return
  if (width === 0 || width > 256) throw damaged(`${name} has no proper field names`)
  for (let index = 1; index <= count; index++) {
    for (let at = 0; at < names.length; at += width) {
      const [field] = names.toString('utf8', at, at + width).split('\0')
      yield count === 1 ? `${name}.${field}` : `${name}(${index}).${field}`
    }
  }
}

function take(parts: Iterator<Element>): Element {
  const next = parts.next()
  if (next.done) throw damaged('a variable is incomplete')
  return next.value
}

function wordAt(bytes: Buffer, at: number, { littleEndian }: Walk): number {
  if (at + 4 > bytes.length) throw damaged('a variable is incomplete')
  return littleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at)
}
