import { z } from 'zod'
import { deactivateDetector } from '../history/detectors.ts'
import { frameBoxes } from '../history/frame-boxes.ts'
import { loadFrame } from '../history/frames.ts'
import { detectorStatus } from '../workflows/detector/detectors.ts'
import { correctFrame, regionsIn } from '../workflows/detector/regions.ts'
import { procedure } from './procedure.ts'
import { id, nothing, path, reading, seed, whole } from './schemas.ts'

const ofFrame = z.object({ frameId: id })

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() })

export const detector = {
  status: procedure(nothing, ({ workspace }) => detectorStatus(workspace)),

  /** Best first, down to a score of 0.05. */
  regions: procedure(ofFrame, ({ workspace }, { frameId }) =>
    regionsIn(workspace, loadFrame(workspace, frameId)),
  ),

  /** The engineer's boxes, or null if the frame has not been corrected. */
  boxes: procedure(ofFrame, ({ workspace }, { frameId }) => frameBoxes(workspace, frameId)),

  /** An empty list says that there is nothing to find. Null takes the correction back. */
  setBoxes: procedure(
    ofFrame.extend({ boxes: z.array(box).max(200, 'must be at most 200').nullable() }),
    ({ workspace }, { frameId, boxes }) => correctFrame(workspace, frameId, boxes),
  ),

  /** From a YOLO folder, or else from the corrected frames. The result is put to use. */
  train: procedure(
    z.object({ folder: path.optional(), epochs: whole(1, 1000).optional(), reading, seed }),
    ({ jobs }, options) => jobs.run('trainDetector', options),
  ),

  /** Goes back to the detector that came with Millwright. The engineer's boxes stay. */
  reset: procedure(nothing, ({ workspace }) => {
    deactivateDetector(workspace)
    return detectorStatus(workspace)
  }),

  files: procedure(
    z.object({ paths: z.array(path).min(1, 'must name a file'), reading }),
    ({ jobs }, input) => jobs.run('detectFiles', input),
  ),
}
