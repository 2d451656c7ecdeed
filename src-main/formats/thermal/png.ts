import type { FrameReading } from '../../vocabulary.ts'
import { checkSize, decodeWith, rgbOf, scaled, unsupported, type Shot } from './picture.ts'

export const decodePng = (bytes: Buffer) =>
  decodeWith('fast-png', ({ decode }) => {
    checkSize({ width: bytes.readUint32BE(16), height: bytes.readUint32BE(20) })
    return decode(bytes, { checkCrc: true })
  })

export function readPng(bytes: Buffer, { kelvinPerCount }: FrameReading): Shot {
  const png = decodePng(bytes)
  const { width, height, data, channels, depth, palette } = png
  if (data instanceof Uint16Array && channels === 1) {
    const picture = { width, height, ...scaled(data, kelvinPerCount) }
    return { picture, time: null, format: '16-bit PNG' }
  }
  if (!palette && depth < 8) throw unsupported('a PNG with too few shades', 'Save it in colour.')
  const rgb = palette
    ? decodeWith('fast-png', (decoder) =>
        rgbOf(decoder.convertIndexedToRgb(png), palette[0].length),
      )
    : rgbOf(data, channels, 2 ** depth - 1)
  return { picture: { width, height, rgb }, time: null, format: 'PNG picture' }
}
