import { UserError } from '../user-error.ts'
import { allBytes, damaged, type File } from './file.ts'
import { checkLimit } from './limits.ts'
import type { OpenedFile } from './recording.ts'
import { copyValues, SAMPLE_TYPES, type SampleType } from './sample-types.ts'

const [INTEGER, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe]
/** In RF64, this size means "see the ds64 chunk". */
const SIZE_ELSEWHERE = 0xffffffff

/** By format tag, then by bytes a sample. */
const ENCODINGS: Record<number, Record<number, SampleType | undefined> | undefined> = {
  [INTEGER]: {
    1: SAMPLE_TYPES.uint8,
    2: SAMPLE_TYPES.int16,
    3: SAMPLE_TYPES.int24,
    4: SAMPLE_TYPES.int32,
  },
  [FLOAT]: { 4: SAMPLE_TYPES.float32, 8: SAMPLE_TYPES.float64 },
}

export function openWav(file: File): OpenedFile {
  const bytes = allBytes(file)
  const littleEndian = bytes.toString('latin1', 0, 4) !== 'RIFX'
  const { format, data } = findChunks(bytes, littleEndian)
  const { tag, channels, rateHz, type } = readFormat(format, littleEndian)
  const frames = Math.floor(data.length / (channels * type.size))
  const stored = { bytes: data, type, littleEndian }
  const readChannel = (source: number) => {
    const samples = copyValues(stored, new Float32Array(frames), source - 1, channels)
    return tag === INTEGER ? scaleToOne(samples, type.size) : samples
  }
  return {
    format: 'WAV',
    time: null,
    rpm: null,
    headings: Array.from({ length: channels }, (_, index) => ({
      name: `channel ${index + 1}`,
      source: index + 1,
      unit: null,
      statedUnit: null,
      rateHz,
    })),
    *read(wanted) {
      checkLimit(frames * wanted.length, 'samples')
      yield { samples: wanted.map(({ source }) => readChannel(source)), timeline: null }
    },
  }
}

function findChunks(bytes: Buffer, littleEndian: boolean): { format: Buffer; data: Buffer } {
  const chunks = new Map<string, Buffer>()
  for (let at = 12; at + 8 <= bytes.length;) {
    const id = bytes.toString('latin1', at, at + 4)
    if (!/^[ -~]{4}$/.test(id)) break
    let size = littleEndian ? bytes.readUInt32LE(at + 4) : bytes.readUInt32BE(at + 4)
    const longSizes = chunks.get('ds64')
    if (size === SIZE_ELSEWHERE && longSizes && longSizes.length >= 16) {
      size = Number(longSizes.readBigUInt64LE(8))
    }
    const chunk = bytes.subarray(at + 8, at + 8 + size)
    if (chunk.length < size) {
      throw damaged(`its "${id.trim()}" part claims ${size} bytes but has ${chunk.length}`)
    }
    if (['fmt ', 'data', 'ds64'].includes(id)) chunks.set(id, chunk)
    const [format, data] = [chunks.get('fmt '), chunks.get('data')]
    if (format && data) return { format, data }
    at += 8 + size + (size % 2)
  }
  throw damaged(chunks.has('fmt ') ? 'it has no sound data' : 'it does not describe its format')
}

function readFormat(chunk: Buffer, littleEndian: boolean) {
  if (chunk.length < 16) throw damaged('its format description is too short')
  const view = new DataView(chunk.buffer, chunk.byteOffset, chunk.length)
  const word = (at: number) => view.getUint16(at, littleEndian)
  const tag =
    word(0) === EXTENSIBLE && chunk.length >= 40 ? view.getUint32(24, littleEndian) : word(0)
  const [channels, frameBytes, bits] = [word(2), word(12), word(14)]
  const [rateHz, bytesPerSecond] = [4, 8].map((at) => view.getUint32(at, littleEndian))
  if (!ENCODINGS[tag]) {
    throw new UserError(
      `The WAV file is compressed (format ${tag}).`,
      'Export it as uncompressed PCM or floating point.',
    )
  }
  const type = ENCODINGS[tag][frameBytes / channels]
  if (!type || Math.ceil(bits / 8) !== type.size) {
    throw damaged(`it claims ${channels} channels of ${bits} bits in frames of ${frameBytes} bytes`)
  }
  if (rateHz === 0 || bytesPerSecond !== rateHz * frameBytes) {
    throw damaged(`its rate of ${rateHz} Hz does not fit its ${bytesPerSecond} bytes a second`)
  }
  checkLimit(channels, 'channels')
  return { tag, channels, rateHz, type }
}

/** Samples of fewer bits than their container fill its top, so the container sets full scale. */
function scaleToOne(samples: Float32Array, size: number): Float32Array {
  const fullScale = 2 ** (8 * size - 1)
  const zero = size === 1 ? fullScale : 0
  for (let index = 0; index < samples.length; index++) {
    samples[index] = (samples[index] - zero) / fullScale
  }
  return samples
}
