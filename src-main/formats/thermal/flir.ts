import { ZERO_CELSIUS_K, type PlanckScale } from '../../vocabulary.ts'
import { damaged, readBytes, type File } from '../file.ts'
import { checkSize, fromSetClock, unsupported, wordsOf, type Shot, type Size } from './picture.ts'
import { decodePng } from './png.ts'

const MAGIC = 'FFF\0'
const RAW_DATA = 0x01
const VISIBLE_PICTURE = 0x0e
const CAMERA_INFO = 0x20
const ENTRY_BYTES = 32
const PIXELS_START = 0x20
const CAMERA_INFO_BYTES = 0x310
/** Holds a block's table of records, or the padding before the next block. */
const OPENING_BYTES = 65_536
/** Twice the largest picture that is read. */
const MOST_BLOCK_BYTES = 80e6

/** Reads numbers in a record's own byte order. */
function fieldsOf(bytes: Buffer, little: boolean) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  return {
    uint16: (at: number) => view.getUint16(at, little),
    uint32: (at: number) => view.getUint32(at, little),
    int32: (at: number) => view.getInt32(at, little),
    float: (at: number) => view.getFloat32(at, little),
  }
}

/** A record's first word reads 2 in its own byte order. */
const isLittle = (record: Buffer) => record.readUint16LE(0) === 2

/** The records of the FFF block at the start of `bytes`, by type, and where the block ends. */
function readTable(bytes: Buffer) {
  if (bytes.length < 64 || bytes.toString('latin1', 0, 4) !== MAGIC) {
    throw damaged('its FLIR data has no header')
  }
  const version = bytes.readUint32LE(0x14)
  const { uint16, uint32 } = fieldsOf(bytes, version >= 100 && version < 200)
  const tableEnd = uint32(0x18) + ENTRY_BYTES * uint32(0x1c)
  if (tableEnd > bytes.length) throw damaged('it ends within its FLIR data')
  const records = new Map<number, Buffer>()
  let end = Math.max(64, tableEnd)
  for (let entry = uint32(0x18); entry < tableEnd; entry += ENTRY_BYTES) {
    const type = uint16(entry)
    if (type === 0 || records.has(type)) continue
    const [start, length] = [uint32(entry + 0x0c), uint32(entry + 0x10)]
    records.set(type, bytes.subarray(start, start + length))
    end = Math.max(end, start + length)
  }
  return { records, end }
}

/** Null for a block that holds no thermal picture, such as that of a visible-light photo. */
export function readFlirBlock(bytes: Buffer, format: string): Shot | null {
  const { records, end } = readTable(bytes)
  const [raw, info] = [records.get(RAW_DATA), records.get(CAMERA_INFO)]
  if (!raw) return null
  if (end > bytes.length || raw.length < PIXELS_START) throw damaged('it ends within a picture')
  if (!info || info.length < CAMERA_INFO_BYTES) {
    throw unsupported('a FLIR frame without its calibration')
  }
  const photograph = readPhotograph(records.get(VISIBLE_PICTURE))
  const picture = { ...readCounts(raw), scale: readScale(info), ...(photograph && { photograph }) }
  return { picture, time: readTime(info), format }
}

/** A `.fff` file holds one block, and a `.seq` file one after another. Each is read in its turn. */
export function* readFlirSequence({ path, size }: File): Generator<Shot> {
  const from = (start: number, length: number) =>
    readBytes(path, start, Math.min(length, size - start))
  for (let start = 0, isLast = false; !isLast;) {
    const { end } = readTable(from(start, OPENING_BYTES))
    if (start + end > size || end > MOST_BLOCK_BYTES) throw damaged('it ends within a picture')
    const block = from(start, end + OPENING_BYTES)
    const next = block.indexOf(MAGIC, end, 'latin1')
    isLast = next < 0
    if (isLast && start + block.length < size) throw damaged('a frame has no header')
    const shot = readFlirBlock(block, start === 0 && isLast ? 'FLIR frame' : 'FLIR sequence')
    if (!shot) throw unsupported('a FLIR file without a thermal picture')
    yield shot
    start += next
  }
}

/** A copy, so that the frame does not keep the whole file in memory. */
function readPhotograph(record: Buffer | undefined): Uint8Array | null {
  const bytes = record?.subarray(PIXELS_START)
  return bytes?.toString('latin1', 0, 3) === '\xff\xd8\xff' ? new Uint8Array(bytes) : null
}

function readCounts(record: Buffer): Size & { counts: Uint16Array } {
  const { uint16 } = fieldsOf(record, isLittle(record))
  const size = { width: uint16(2), height: uint16(4) }
  checkSize(size)
  const pixels = record.subarray(PIXELS_START)
  const count = size.width * size.height
  if (pixels.toString('latin1', 0, 4) === '\x89PNG') {
    const { data, width, height } = decodePng(pixels)
    if (!(data instanceof Uint16Array) || data.length !== width * height) {
      throw unsupported('a FLIR picture whose thermal data is not 16-bit')
    }
    return { width, height, counts: inSmootherOrder(data) }
  }
  if (pixels.length < 2 * count) throw unsupported('a compressed FLIR recording, such as a .csq')
  return { ...size, counts: wordsOf(pixels, count, isLittle(record) ? 'LE' : 'BE') }
}

/** Most cameras swap the bytes of their PNG, and nothing in the file says which do. */
function inSmootherOrder(counts: Uint16Array): Uint16Array {
  const swapped = counts.map((count) => (count << 8) | (count >> 8))
  return roughness(swapped) <= roughness(counts) ? swapped : counts
}

function roughness(counts: Uint16Array): number {
  let sum = 0
  for (let at = 1; at < counts.length; at++) sum += Math.abs(counts[at] - counts[at - 1])
  return sum
}

function readScale(info: Buffer): PlanckScale {
  const { float, int32 } = fieldsOf(info, isLittle(info))
  const celsius = (at: number) => float(at) - ZERO_CELSIUS_K
  const planck = { r1: float(0x58), b: float(0x5c), f: float(0x60), r2: float(0x30c) }
  const atmosphere = {
    alpha1: float(0x70),
    alpha2: float(0x74),
    beta1: float(0x78),
    beta2: float(0x7c),
    x: float(0x80),
  }
  const conditions = {
    emissivity: float(0x20),
    distanceM: float(0x24),
    reflectedC: celsius(0x28),
    airC: celsius(0x2c),
    windowC: celsius(0x30),
    windowTransmission: float(0x34),
    // Some cameras write a percentage.
    humidity: float(0x3c) > 2 ? float(0x3c) / 100 : float(0x3c),
  }
  const { emissivity, windowTransmission } = conditions
  const isCalibrated =
    [planck.r1, planck.r2, planck.b, emissivity, windowTransmission].every((value) => value > 0) &&
    Object.values({ ...planck, ...atmosphere, ...conditions }).every(Number.isFinite)
  if (!isCalibrated) throw unsupported('a FLIR frame without a valid calibration')
  return { law: 'planck', ...planck, o: int32(0x308), atmosphere, conditions }
}

function readTime(info: Buffer): number | null {
  if (info.length < 0x38c) return null
  const { uint32 } = fieldsOf(info, isLittle(info))
  return fromSetClock(1000 * uint32(0x384) + (uint32(0x388) & 0xffff))
}
