import { toBlob } from '../../history/blobs.ts'
import type { RadiometricFrame } from '../../vocabulary.ts'
import { Outage, type Link } from '../driver.ts'

/** A camera may repeat a frame or two to keep its pace. */
const FROZEN_REPEATS = 3

/**
 * Gives a function that delivers only frames which show the scene now. A real sensor has noise, so
 * a uniform frame is filler and a repeated one is frozen. Null is a frame known to be so.
 */
export function createFreshness(link: Link, frozenRepeats = FROZEN_REPEATS) {
  let last: Buffer | undefined
  let stale = 0
  return async (frame: RadiometricFrame | null): Promise<void> => {
    if (frame && !isUniform(frame.counts) && !last?.equals(toBlob(frame.counts))) {
      last = Buffer.from(toBlob(frame.counts))
      stale = 0
      return link.frame(frame)
    }
    // Before the first frame the camera is only starting up.
    if (!last || ++stale < frozenRepeats) return
    const reason = 'The camera’s picture is frozen, as it is while its shutter recalibrates it.'
    await link.pause(new Outage('shutter', reason, 'This is normal, and passes in a few seconds.'))
  }
}

const isUniform = (counts: Uint16Array) => counts.every((count) => count === counts[0])
