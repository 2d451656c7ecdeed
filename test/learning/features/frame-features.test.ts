import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  FRAME_STATISTICS,
  frameFeatures,
  framePart,
} from '../../../src-main/learning/features/frame-features.ts'
import { frameOf, PARTS, pumpScene } from '../../support/thermal.ts'

const featuresOf = (frame, regions = []) =>
  frameFeatures(frame, { regions, embedding: new Float32Array(80).fill(0.5) })

function farthest(first, second) {
  const [a, b] = [first, second].map((scene) => featuresOf(frameOf(pumpScene(scene))))
  return Math.max(...a.subarray(0, FRAME_STATISTICS).map((value, at) => Math.abs(value - b[at])))
}

test('the statistics overlook the room and the aim, but not a hot bearing', () => {
  expect(farthest({}, { roomC: 28, shift: [5, -3] })).toBeLessThan(0.1)
  expect(farthest({}, { extraK: { bearing: 15 } })).toBeGreaterThan(0.5)
})

test('regions give their rise over the room, hottest first', () => {
  const features = featuresOf(frameOf(pumpScene()), [PARTS.pump, PARTS.motor])
  const [, motor, , , , pump] = framePart(features, 'regions')
  expect(Math.sinh(motor)).toBeCloseTo(30, 0)
  expect(Math.sinh(pump)).toBeCloseTo(12, 0)
})

test('any frame gives finite features, even with pixels that have no temperature', () => {
  const side = fc.integer({ min: 1, max: 12 })
  const counts = fc.array(fc.oneof(fc.constant(0), fc.nat(65_535)), { minLength: 1 })
  const property = fc.property(side, side, counts, (width, height, some) => {
    const frame = frameOf(new Float32Array(width * height), width)
    frame.counts = frame.counts.map((_, at) => some[at % some.length])
    expect(featuresOf(frame).every(Number.isFinite)).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
