import { UserError } from '../../user-error.ts'
import { bytesOfFile } from '../bytes.ts'
import { damaged, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { OpenedFile } from '../recording.ts'
import { cursorOver, SAMPLE_TYPES, type SampleType } from '../sample-types.ts'
import { openSeries, type Series } from '../series.ts'
import { findChunks } from './chunks.ts'
import { readNotes } from './notes.ts'

const [INTEGER, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe]

/** The top four bytes of a longer integer hold more than a sample keeps. */
const topWord = (size: number): SampleType => ({
  size,
  read: (view, at, little) => view.getInt32(little ? at + size - 4 : at, little),
})

/** By format tag. */
const ENCODINGS: Record<number, SampleType[] | undefined> = {
  [INTEGER]: [
    SAMPLE_TYPES.uint8,
    SAMPLE_TYPES.int16,
    SAMPLE_TYPES.int24,
    SAMPLE_TYPES.int32,
    ...[5, 6, 7, 8].map(topWord),
  ],
  [FLOAT]: [SAMPLE_TYPES.float32, SAMPLE_TYPES.float64],
}

export function openWav(file: File): Promise<OpenedFile> {
  const bytes = bytesOfFile(file)
  const littleEndian = file.head.toString('latin1', 0, 4) !== 'RIFX'
  const { chunks, data } = findChunks(bytes, littleEndian)
  const { tag, channels, rateHz, type } = readFormat(chunks.get('fmt ')!, littleEndian)
  const notes = readNotes(chunks, channels, rateHz)
  // Samples of fewer bits than their container fill its top, so the container sets full scale.
  const fullScale = tag === INTEGER ? 2 ** (8 * Math.min(type.size, 4) - 1) : 1
  const zero = type.size === 1 ? fullScale : 0
  const stride = channels * type.size
  const series = notes.channels.map(({ name, statedUnit, gain }, index): Series => ({
    name,
    statedUnit,
    rateHz: notes.rateHz,
    length: Math.floor(data.size / stride),
    open() {
      const next = cursorOver(bytes, {
        at: data.at + index * type.size,
        stride,
        type,
        littleEndian,
      })
      const factor = gain / fullScale
      return (target) => {
        next(target)
        for (let at = 0; at < target.length; at++) target[at] = (target[at] - zero) * factor
      }
    },
  }))
  return openSeries({ format: 'WAV', time: notes.time }, series)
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
  // With a whole byte to spare, writers disagree on which end of the container a sample fills.
  const type = ENCODINGS[tag].find(({ size }) => size === frameBytes / channels)
  if (!type || Math.ceil(bits / 8) !== type.size) {
    throw damaged(`it claims ${channels} channels of ${bits} bits in frames of ${frameBytes} bytes`)
  }
  if (rateHz === 0 || bytesPerSecond !== rateHz * frameBytes) {
    throw damaged(`its rate of ${rateHz} Hz does not fit its ${bytesPerSecond} bytes a second`)
  }
  checkLimit(channels, 'channels')
  return { tag, channels, rateHz, type }
}
