import { decodeWith } from '../../formats/thermal/picture.ts'
import { decodePng } from '../../formats/thermal/png.ts'
import { storeLogo } from '../../history/reports.ts'
import { onUserError, UserError } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { printablePng, type Pixels } from './picture.ts'

/** Over 400 dots an inch, at the size at which it is printed. */
const MOST_SIDE = 900
const MOST_MEGAPIXELS = 20

const DECODERS = { '89504e': pngPixels, ffd8ff: jpegPixels }

/** Keeps the picture drawn afresh, so that nothing else of the user's file reaches a report. */
export function setLogo({ workspace }: TaskContext, { picture }: { picture: string }): void {
  const bytes = Buffer.from(picture, 'base64')
  const decode = DECODERS[bytes.toString('hex', 0, 3) as keyof typeof DECODERS]
  if (!decode) throw new UserError('The logo is not a PNG or JPEG picture.', 'Save it as one.')
  const pixels = onUserError(
    () => decode(bytes),
    () => {
      throw new UserError(
        `The logo is damaged, or has more than ${MOST_MEGAPIXELS} million pixels.`,
        'Save it again as a smaller PNG or JPEG.',
      )
    },
  )
  storeLogo(workspace, printablePng(pixels, MOST_SIDE))
}

function jpegPixels(bytes: Buffer): Pixels {
  const options = { useTArray: true as const, maxResolutionInMP: MOST_MEGAPIXELS }
  const picture = decodeWith('jpeg-js', ({ decode }) => decode(bytes, options))
  return { ...picture, channels: 4, white: 255 }
}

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
