import { storeFrameBoxes } from '../../history/frame-boxes.ts'
import { loadFrame } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { clipBox } from '../../learning/detector/boxes.ts'
import type { Detector } from '../../learning/detector/detect.ts'
import { UserError } from '../../user-error.ts'
import type { Box, Frame, Region } from '../../vocabulary.ts'
import { activeDetectorDigest, openDetector } from './detectors.ts'

/** Kept open for scrubbing. One that is replaced may be in use, so it is left to be collected. */
let open: { digest: string; detector: Detector } | undefined

/** What the workspace's detector finds now. */
export async function regionsIn(workspace: Workspace, frame: Frame): Promise<Region[]> {
  const digest = activeDetectorDigest(workspace)
  if (open?.digest !== digest) open = { digest, detector: await openDetector(workspace, digest) }
  return open.detector.examine(frame)
}

/** Null takes the correction back. What reaches past the frame is cut off. */
export function correctFrame(workspace: Workspace, frameId: number, boxes: Box[] | null) {
  const frame = loadFrame(workspace, frameId)
  const inside = boxes && boxes.map((box) => clipBox(box, frame))
  if (inside?.some(({ width, height }) => Math.min(width, height) < 1)) {
    throw new UserError(
      'A box is empty, or lies outside the frame.',
      'Draw it at least one pixel wide and high.',
    )
  }
  storeFrameBoxes(workspace, frameId, inside)
  return inside
}
