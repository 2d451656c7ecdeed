import { damaged } from '../file.ts'
import { checkSize, unsupported, type Shot } from './picture.ts'

const FILE_HEADER_BYTES = 14
const RED_MASK_AT = 54
const BIT_FIELDS = 3

/** Uncompressed, with a colour table or with blue, green and red bytes. */
export function readBmp(bytes: Buffer): Shot {
  if (bytes.length < RED_MASK_AT + 4) throw damaged('it ends within its header')
  const start = bytes.readUint32LE(10)
  const table = FILE_HEADER_BYTES + bytes.readUint32LE(14)
  const [width, signedHeight] = [bytes.readInt32LE(18), bytes.readInt32LE(22)]
  const [bits, compression] = [bytes.readUint16LE(28), bytes.readUint32LE(30)]
  const isPlain =
    compression === 0 ||
    (compression === BIT_FIELDS && bytes.readUint32LE(RED_MASK_AT) === 0xff0000)
  if (!isPlain || ![8, 24, 32].includes(bits)) {
    throw unsupported('a compressed or 16-bit BMP', 'Save it as PNG.')
  }
  const height = Math.abs(signedHeight)
  checkSize({ width, height })
  const rowBytes = 4 * Math.ceil((width * bits) / 32)
  if (start + height * rowBytes > bytes.length) throw damaged('it ends within its picture')

  const rgb = new Uint8Array(3 * width * height)
  for (let row = 0, at = 0; row < height; row++) {
    // Rows run upward, unless the height is negative.
    const rowStart = start + rowBytes * (signedHeight < 0 ? row : height - 1 - row)
    for (let column = 0; column < width; column++) {
      const pixel = rowStart + (column * bits) / 8
      const blue = bits === 8 ? table + 4 * bytes[pixel] : pixel
      for (let part = 2; part >= 0; part--) rgb[at++] = bytes[blue + part]
    }
  }
  return { picture: { width, height, rgb }, time: null, format: 'BMP picture' }
}
