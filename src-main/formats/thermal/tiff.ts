import type { TiffIfd } from 'tiff'
import { UserError } from '../../user-error.ts'
import type { FrameReading } from '../../vocabulary.ts'
import { believableTime } from '../time.ts'
import { checkSize, countsOf, decodeWith, fromSetClock, rgbOf, scaled } from './picture.ts'
import { unsupported, type Shot } from './picture.ts'

const EXIF_TIME = 0x9003
const EXIF_ZONE = 0x9011
const SIGNED_SAMPLES = 2

/** Each page is a frame, apart from thumbnails. */
export function* readTiff(bytes: Buffer, reading: FrameReading): Generator<Shot> {
  const headers = decodeWith('tiff', ({ decode }) => decode(bytes, { ignoreImageData: true }))
  for (const [index, header] of headers.entries()) {
    if (index > 0 && header.newSubfileType & 1) continue
    checkSize(header)
    const [page] = decodeWith('tiff', ({ decode }) => decode(bytes, { pages: [index] }))
    yield { ...readPage(page, reading), time: timeOf(page) }
  }
}

function readPage(page: TiffIfd, { kelvinPerCount, unit }: FrameReading): Omit<Shot, 'time'> {
  const { width, height, data, components, bitsPerSample, palette } = page
  if (components === 1 && bitsPerSample >= 32) {
    return { picture: { width, height, ...countsOf(data, unit) }, format: 'TIFF of temperatures' }
  }
  if (page.sampleFormat === SIGNED_SAMPLES || ![8, 16].includes(bitsPerSample)) {
    throw unsupported('a TIFF whose samples are neither counts nor temperatures')
  }
  if (components === 1 && data instanceof Uint16Array) {
    return { picture: { width, height, ...scaled(data, kelvinPerCount) }, format: '16-bit TIFF' }
  }
  const rgb = palette
    ? rgbOf(Array.from(data, (index) => palette[index]).flat(), 3, 65_535)
    : rgbOf(data, components, 2 ** bitsPerSample - 1)
  return { picture: { width, height, rgb }, format: 'TIFF picture' }
}

/** A JPEG's Exif block is laid out as a TIFF. A damaged one only leaves the picture undated. */
export function exifTime(block: Buffer): number | null {
  try {
    return decodeWith('tiff', ({ decode }) =>
      timeOf(decode(block, { ignoreImageData: true, pages: [0] })[0]),
    )
  } catch (error) {
    if (error instanceof UserError) return null
    throw error
  }
}

function timeOf({ exif }: TiffIfd): number | null {
  const [taken, zone] = [EXIF_TIME, EXIF_ZONE].map((tag) => String(exif?.get(tag) ?? ''))
  const text =
    taken.replace(/^(\d{4}):(\d\d):/, '$1-$2-') + (/^[+-]\d\d:\d\d$/.test(zone) ? zone : '')
  return fromSetClock(believableTime(text))
}
