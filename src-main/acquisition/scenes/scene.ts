import { clipBox, areaOf } from '../../learning/detector/boxes.ts'
import type { Box, Frame } from '../../vocabulary.ts'
import { createCanvas, glow, HEIGHT, WIDTH } from './canvas.ts'
import { createDice } from './dice.ts'
import { cabinet, switchyard } from './electrical.ts'
import { driveTrain } from './machines.ts'
import { photograph } from './photograph.ts'

/** Now and then the camera sees nothing but the room. */
const emptyRoom = () => []

const SUBJECTS = [
  ...Array<typeof driveTrain>(9).fill(driveTrain),
  ...Array<typeof switchyard>(12).fill(switchyard),
  ...Array<typeof cabinet>(3).fill(cabinet),
  emptyRoom,
]

/** An invented thermal picture, with a box on each machine part and hot spot. */
export function generateScene(seed: number): { frame: Frame; boxes: Box[] } {
  const dice = createDice(seed)
  const canvas = createCanvas()
  const contrast = dice.size(3, 45)
  const drift = () =>
    glow(canvas, dice.point(-0.1), dice.size(25, 140), 0.1 * contrast * dice.normal(), 1)
  dice.several(1, 3, drift)
  const boxes = dice.pick(SUBJECTS)(canvas, dice, contrast)
  dice.several(1, 2, drift)
  // Sun, dirt and reflections make real surfaces patchy.
  const patchiness = contrast * dice.between(0, 0.11)
  dice.several(4, 24, () =>
    glow(canvas, dice.point(), dice.size(3, 22), patchiness * dice.normal(), 0.1),
  )
  return {
    frame: photograph(canvas, dice, contrast),
    boxes: boxes.flatMap((box) => {
      const seen = clipBox(box, { width: WIDTH, height: HEIGHT })
      return areaOf(seen) > 0.3 * areaOf(box) ? [seen] : []
    }),
  }
}
