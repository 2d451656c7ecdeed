import { decodeWith } from '../../formats/thermal/picture.ts'
import { getAsset } from '../../history/assets.ts'
import { getCase } from '../../history/cases.ts'
import { speedsOf } from '../../history/measurements.ts'
import { storePhotograph, type PhotographSubject } from '../../history/photographs.ts'
import { UserError } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { decodePicture } from '../report/decode-picture.ts'
import { printable } from '../report/picture.ts'

/** About 250 dots an inch as a report prints it, and some 40 kB. */
const PREVIEW = { side: 640, quality: 80 }

/** Takes a telephone's 24 megapixels. */
const MOST_MEGAPIXELS = 26

export interface NewPhotograph extends PhotographSubject {
  /** A JPEG or a PNG, in base 64. */
  picture: string
  caption?: string
  time?: number
}

export function addPhotograph({ workspace }: Pick<TaskContext, 'workspace'>, given: NewPhotograph) {
  const { assetId, caseNumber, measurementId, caption = '', time = Date.now() } = given
  const { name } = getAsset(workspace, assetId)
  if (caseNumber && getCase(workspace, caseNumber).assetId !== assetId) {
    throw new UserError(`Case ${caseNumber} is not of "${name}".`, 'Choose one of its cases.')
  }
  if (measurementId && speedsOf(workspace, assetId, [measurementId]).length === 0) {
    throw new UserError(`That measurement is not of "${name}".`, 'Choose one that is.')
  }
  const file = Buffer.from(given.picture, 'base64')
  const { type, pixels } = decodePicture(file, 'photograph', MOST_MEGAPIXELS)
  const preview = jpegOf(printable(pixels, PREVIEW.side))
  return { id: storePhotograph(workspace, given, { time, caption, type, preview, file }) }
}

function jpegOf({ width, height, data: rgb }: ReturnType<typeof printable>): Buffer {
  const data = new Uint8Array(4 * width * height)
  for (let at = 0; at < rgb.length; at++) data[at + Math.floor(at / 3)] = rgb[at]
  return decodeWith(
    'jpeg-js',
    ({ encode }) => encode({ width, height, data }, PREVIEW.quality).data,
  )
}
