import { damaged, type File } from '../file.ts'
import { checkSize, scaled, wordsOf, type Shot } from './picture.ts'

/** The Topdon TC001 and InfiRay P2 Pro send a preview of this size, then as many words of 1/64 K. */
const WIDTH = 256
const HEIGHT = 192
const HALF_BYTES = 2 * WIDTH * HEIGHT
const FRAME_BYTES = 2 * HALF_BYTES

/** 384 rows, 256 columns, and two bytes a pixel. */
export const TOPDON_HEADER = '\x80\x01\x00\x01\x08\x00\x02\x00'

const IRG_HEADER_BYTES = 128

/** Frames saved straight from the camera's stream have no header to know them by. */
export const isBareStream = ({ path, size }: File) =>
  size % FRAME_BYTES === 0 && /\.(raw|bin|yuv|yuyv)$/i.test(path)

export function* readTopdon(bytes: Buffer): Generator<Shot> {
  for (let at = 0; at < bytes.length; at += FRAME_BYTES) {
    const hasHeader = bytes.toString('latin1', at, at + TOPDON_HEADER.length) === TOPDON_HEADER
    if (hasHeader) at += TOPDON_HEADER.length
    const counts = wordsOf(bytes.subarray(at + HALF_BYTES), WIDTH * HEIGHT, 'LE')
    const picture = { width: WIDTH, height: HEIGHT, ...scaled(counts, 1 / 64) }
    yield { picture, time: null, format: 'Topdon or InfiRay raw frame' }
  }
}

/** An InfiRay C200-series `.irg`: a header, an 8-bit preview, then words of 1/16 K. */
export function readIrg(bytes: Buffer): Shot {
  if (bytes.length < IRG_HEADER_BYTES) throw damaged('it ends within its header')
  const size = { height: bytes.readUint16LE(8), width: bytes.readUint16LE(10) }
  checkSize(size)
  const start = IRG_HEADER_BYTES + bytes.readUint32LE(4)
  const counts = wordsOf(bytes.subarray(start), size.width * size.height, 'LE')
  return { picture: { ...size, ...scaled(counts, 1 / 16) }, time: null, format: 'InfiRay IRG' }
}
