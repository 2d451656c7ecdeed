import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createCanvas, paint } from '../../../src-main/acquisition/scenes/canvas.ts'
import { generateScene } from '../../../src-main/acquisition/scenes/scene.ts'
import { sum } from '../../../src-main/signal/statistics.ts'

test('a scene depends on its seed alone, and its boxes lie within it', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { frame, boxes } = generateScene(seed)
      const again = generateScene(seed).frame
      expect(sum(again.counts ?? again.rgb)).toBe(sum(frame.counts ?? frame.rgb))
      for (const { x, y, width, height } of boxes) {
        expect(Math.min(width, height)).toBeGreaterThan(1)
        expect(Math.min(x, y, frame.width - x - width, frame.height - y - height)).toBeGreaterThan(
          -1e-9,
        )
      }
    }),
    { seed: 1, numRuns: 25 },
  )
})

test.for([0, 0.4, Math.PI / 2, 3])('a bar at %f radians covers its own area', (angle) => {
  const canvas = createCanvas()
  paint(canvas, [{ x: 90.3, y: 70.6, length: 60, breadth: 10, rise: 1, angle }])
  expect(sum(canvas.rises) / 600).toBeCloseTo(1, 1)
})
