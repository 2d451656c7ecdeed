import { bytesOfBuffer } from '../bytes.ts'
import { decodeText } from '../encoding.ts'
import { damaged } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { SAMPLE_TYPES, type SampleType } from '../sample-types.ts'

const { int8, int16, int32, int64, uint8, uint16, uint32, uint64, float32, float64 } = SAMPLE_TYPES
const [NO_DATA, AS_BEFORE] = [0xffffffff, 0]
const DAQMX_ANALOG = 0x1269
const DAQMX_DIGITAL = [0x126a, 0x1369]
export const [TEXT, TIMESTAMP] = [0x20, 0x44]

/** Seconds since 1904 UTC, stored as whole seconds and a binary fraction. */
const timestamp: SampleType = {
  size: 16,
  read: (view, at, little) =>
    int64.read(view, little ? at + 8 : at, little) +
    uint64.read(view, little ? at : at + 8, little) / 2 ** 64,
}

const NUMBER_TYPES: Record<number, SampleType | undefined> = {
  1: int8,
  2: int16,
  3: int32,
  4: int64,
  5: uint8,
  6: uint16,
  7: uint32,
  8: uint64,
  9: float32,
  10: float64,
  0x19: float32,
  0x1a: float64,
  [TIMESTAMP]: timestamp,
}
/** Void, extended floats, booleans and complex numbers can only be stepped over. */
const OTHER_SIZES: Record<number, number | undefined> = {
  0: 0,
  0x0b: 16,
  0x1b: 16,
  0x21: 1,
  0x08000c: 8,
  0x10000d: 16,
}
/** DAQmx numbers its types differently. */
const DAQMX_TYPES = [uint8, int8, uint16, int16, uint32, int32, uint64, int64, float32, float64]
const BITS = Array.from({ length: 8 }, (_, bit) => ({
  size: 1,
  read: (view: DataView, at: number) => (view.getUint8(at) >> bit) & 1,
}))

export type Properties = Map<string, number | string>

/** One of the values that a DAQmx channel has in each row of a device's buffer. */
export interface Scaler {
  id: number
  /** Tells apart types of one size where indexes are compared as text. */
  typeCode: number
  type: SampleType
  buffer: number
  offset: number
}

/** What a channel has in each chunk of a segment. */
export interface DataIndex {
  code: number
  /** Absent for what is no real number. */
  type?: SampleType
  count: number
  size: number
  /** `widths` has the bytes of a row in each device's buffer. */
  daqmx?: { scalers: Scaler[]; widths: number[] }
}

export interface ObjectEntry {
  path: string
  index: DataIndex | 'none' | 'as before'
  properties: Properties
}

type Fields = ReturnType<typeof fieldReader>

export function readMetadata(buffer: Buffer, littleEndian: boolean): ObjectEntry[] {
  const fields = fieldReader(buffer, littleEndian)
  return fields.list(() => ({
    path: fields.text(),
    index: readIndex(fields),
    properties: new Map(fields.list(() => [fields.text(), readValue(fields)])),
  }))
}

function readIndex(fields: Fields): ObjectEntry['index'] {
  const opening = fields.number(uint32)
  if (opening === NO_DATA) return 'none'
  if (opening === AS_BEFORE) return 'as before'
  const [code, dimensions, count] = [uint32, uint32, uint64].map(fields.number)
  if (dimensions !== 1) throw damaged('a channel has no proper size')
  if (code === TEXT) return { code, count, size: fields.number(uint64) }
  const isDigital = DAQMX_DIGITAL.includes(opening)
  if (!isDigital && opening !== DAQMX_ANALOG) {
    return { code, type: NUMBER_TYPES[code], count, size: count * sizeOf(code) }
  }
  const scalers = fields.list(() => {
    const parts = [uint32, uint32, uint32, isDigital ? uint8 : uint32, uint32]
    const [typeCode, buffer, offset, , id] = parts.map(fields.number)
    if (!isDigital) return { id, typeCode, type: DAQMX_TYPES[typeCode], buffer, offset }
    // A digital line's offset is in bits.
    return {
      id,
      typeCode: offset % 8,
      type: BITS[offset % 8],
      buffer,
      offset: Math.floor(offset / 8),
    }
  })
  const widths = fields.list(() => fields.number(uint32))
  const fits = ({ type, buffer, offset }: Scaler) => offset + type?.size <= widths[buffer]
  const isReadable = scalers.length > 0 && scalers.every(fits)
  const type = isReadable ? scalers[0].type : undefined
  return { code, type, count, size: 0, daqmx: { scalers, widths } }
}

function readValue(fields: Fields): number | string {
  const code = fields.number(uint32)
  if (code === TEXT) return fields.text()
  return fields.number(NUMBER_TYPES[code] ?? { size: sizeOf(code), read: () => NaN })
}

function sizeOf(code: number): number {
  const size = NUMBER_TYPES[code]?.size ?? OTHER_SIZES[code]
  if (size === undefined) throw damaged(`it has values of the unknown type ${code}`)
  return size
}

function fieldReader(buffer: Buffer, littleEndian: boolean) {
  const view = bytesOfBuffer(buffer).viewFrom(0, 0)
  let at = 0
  const step = (size: number) => {
    if (at + size > buffer.length) throw damaged('the description of its channels is incomplete')
    at += size
    return at - size
  }
  const number = (type: SampleType) => type.read(view, step(type.size), littleEndian)
  return {
    number,
    text: () => decodeText(buffer.subarray(step(number(uint32)), at)),
    list<Item>(readItem: () => Item): Item[] {
      const length = number(uint32)
      if (length > buffer.length - at) throw damaged('a list claims more entries than it holds')
      checkLimit(length, 'variables')
      return Array.from({ length }, readItem)
    },
  }
}
