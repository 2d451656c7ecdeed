import { damaged } from '../file.ts'
import { readFlirBlock } from './flir.ts'
import { checkSize, decodeWith, type Shot } from './picture.ts'
import { exifTime } from './tiff.ts'

const APP1 = 0xe1
const START_OF_SCAN = 0xda
const FRAME_HEADERS = [0xc0, 0xc1, 0xc2]
const isAnnotation = (marker: number) => marker >= 0xe1 && marker !== 0xee

/** FLIR's radiometric data if it has any, and otherwise the picture as it looks. */
export function readJpeg(bytes: Buffer): Shot {
  const { segments, scan } = splitSegments(bytes)
  const tagged = (tag: string) =>
    segments
      .filter(({ marker, body }) => marker === APP1 && body.toString('latin1', 0, 5) === tag)
      .map(({ body }) => body)
  const pieces = tagged('FLIR\0').sort((a, b) => a[6] - b[6])
  if (pieces.length > 0) {
    if (pieces.length <= pieces[0][7]) throw damaged('a piece of its FLIR data is missing')
    const block = Buffer.concat(pieces.map((piece) => piece.subarray(8)))
    const shot = readFlirBlock(block, 'FLIR radiometric JPEG')
    if (shot) return shot
  }

  const header = segments.find(({ marker }) => FRAME_HEADERS.includes(marker))?.body
  if (!header || header.length < 5) throw damaged('it holds no ordinary JPEG picture')
  checkSize({ height: header.readUint16BE(1), width: header.readUint16BE(3) })
  // The decoder is spared whatever else a maker has put in.
  const plain = segments.filter(({ marker }) => !isAnnotation(marker)).map(({ whole }) => whole)
  const { width, height, data } = decodeWith('jpeg-js', ({ decode }) =>
    decode(Buffer.concat([bytes.subarray(0, 2), ...plain, scan]), {
      useTArray: true,
      formatAsRGBA: false,
    }),
  )
  const [exif] = tagged('Exif\0')
  const time = exif ? exifTime(exif.subarray(6)) : null
  return { picture: { width, height, rgb: data }, time, format: 'JPEG picture' }
}

function splitSegments(bytes: Buffer) {
  const segments = []
  for (let at = 2; at + 4 <= bytes.length;) {
    const marker = bytes[at + 1]
    // Writers may pad between segments.
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) {
      at++
      continue
    }
    if (marker === START_OF_SCAN) return { segments, scan: bytes.subarray(at) }
    const whole = bytes.subarray(at, at + 2 + bytes.readUint16BE(at + 2))
    segments.push({ marker, whole, body: whole.subarray(4) })
    at += whole.length
  }
  throw damaged('it ends before its picture')
}
