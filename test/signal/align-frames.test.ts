import fc from 'fast-check'
import { expect, test } from 'vitest'
import { align, moveBox } from '../../src-main/signal/align-frames.ts'
import { outlineOfPicture } from '../../src-main/workflows/thermal/scenes.ts'
import { retaken } from '../support/hand-held.ts'
import { fuseScene, HEIGHT, PARTS, pumpScene, WIDTH } from '../support/thermal.ts'

const pump = (options = {}) => ({ width: WIDTH, height: HEIGHT, celsius: pumpScene(options) })
const aligned = (from, to) => align(outlineOfPicture(from), outlineOfPicture(to))

test('a box is followed through a tilt of up to 15°, a shift and a change of distance', () => {
  const share = fc.integer({ min: -12, max: 12 }).map((percent) => percent / 100)
  const view = fc.record({
    degrees: fc.integer({ min: -15, max: 15 }),
    shift: fc.tuple(share, share),
    zoom: fc.constantFrom(0.87, 1, 1.15),
  })
  const { x, y, width, height } = PARTS.pump
  fc.assert(
    fc.property(view, (taken) => {
      const next = retaken(pump({ extraK: { bearing: 30 } }), taken)
      const box = moveBox({ x, y, width, height }, aligned(pump(), next))
      const [wantedX, wantedY] = next.placeOf(x + width / 2, y + height / 2)
      expect(
        Math.hypot(box.x + box.width / 2 - wantedX, box.y + box.height / 2 - wantedY),
      ).toBeLessThan(1)
      expect(Math.abs(((box.turn ?? 0) * 180) / Math.PI - taken.degrees)).toBeLessThan(1.5)
    }),
    { numRuns: 20, seed: 1 },
  )
})

test('another scene is not matched', () => {
  const fuses = fuseScene([38, 38, 38])
  expect(aligned(fuses, retaken(pump(), { field: 80 / WIDTH }))).toBeNull()
})
