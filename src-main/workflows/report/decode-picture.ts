import { decodeWith } from '../../formats/thermal/picture.ts'
import { decodePng } from '../../formats/thermal/png.ts'
import { onUserError, UserError } from '../../user-error.ts'
import type { Pixels } from './picture.ts'

const FORMATS = {
  '89504e': { type: 'image/png', decode: pngPixels },
  ffd8ff: { type: 'image/jpeg', decode: jpegPixels },
}

/** A user's PNG or JPEG, which a message calls `what`. */
export function decodePicture(bytes: Buffer, what: string, megapixels: number) {
  const format = FORMATS[bytes.toString('hex', 0, 3) as keyof typeof FORMATS]
  if (!format) throw new UserError(`The ${what} is not a PNG or JPEG picture.`, 'Save it as one.')
  const pixels = onUserError(
    () => format.decode(bytes, megapixels),
    () => {
      throw new UserError(
        `The ${what} is damaged, or has too many pixels.`,
        `Save it again as a JPEG of at most ${megapixels} million pixels.`,
      )
    },
  )
  return { type: format.type, pixels }
}

function jpegPixels(bytes: Buffer, megapixels: number): Pixels {
  const { width, height, data, exifBuffer } = decodeWith('jpeg-js', ({ decode }) =>
    decode(bytes, {
      useTArray: true,
      formatAsRGBA: false,
      maxResolutionInMP: megapixels,
      maxMemoryUsageInMB: 32 * megapixels,
    }),
  ) as { width: number; height: number; data: Uint8Array; exifBuffer?: Uint8Array }
  const orientation = exifBuffer && orientationOf(Buffer.from(exifBuffer.subarray(1)))
  return { width, height, data, channels: 3, white: 255, orientation }
}

/** Exif is laid out as a TIFF. A damaged block leaves the picture as it lies. */
const orientationOf = (exif: Buffer) =>
  onUserError(
    () =>
      decodeWith(
        'tiff',
        ({ decode }) => decode(exif, { ignoreImageData: true, pages: [0] })[0].orientation,
      ),
    () => undefined,
  )

function pngPixels(bytes: Buffer): Pixels {
  const png = decodePng(bytes)
  const { depth, transparency, channels } = png
  if (!png.palette && depth >= 8 && !transparency) return { ...png, white: 2 ** depth - 1 }
  if (channels > 1 || depth > 8) return keyedPixels(png)
  // Grey of few shades is packed as a palette's indices are.
  const shades = Array.from({ length: 2 ** depth }, (_, shade) =>
    Array(3).fill(shade === transparency?.[0] ? 255 : (255 * shade) / (2 ** depth - 1)),
  )
  const palette = png.palette ?? shades
  const data = decodeWith('fast-png', (decoder) => decoder.convertIndexedToRgb({ ...png, palette }))
  return { ...png, data, channels: palette[0].length, white: 255 }
}

/** One colour may stand for "clear". */
function keyedPixels(png: ReturnType<typeof decodePng>): Pixels {
  const { data, channels, transparency } = png
  const white = 2 ** png.depth - 1
  for (let at = 0; transparency && at < data.length; at += channels) {
    if (transparency.every((key, part) => data[at + part] === key))
      data.fill(white, at, at + channels)
  }
  return { ...png, white }
}
