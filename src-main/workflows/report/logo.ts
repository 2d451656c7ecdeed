import { storeLogo } from '../../history/reports.ts'
import type { TaskContext } from '../jobs/job.ts'
import { decodePicture } from './decode-picture.ts'
import { printablePng } from './picture.ts'

/** Over 400 dots an inch, at the size at which it is printed. */
const MOST_SIDE = 900
const MOST_MEGAPIXELS = 20

/** Keeps the picture drawn afresh, so that nothing else of the user's file reaches a report. */
export function setLogo({ workspace }: TaskContext, { picture }: { picture: string }): void {
  const { pixels } = decodePicture(Buffer.from(picture, 'base64'), 'logo', MOST_MEGAPIXELS)
  storeLogo(workspace, printablePng(pixels, MOST_SIDE))
}
