import { expect, test } from 'vitest'
import { frameFlaw } from '../../src-main/signal/frame-flaw.ts'
import { celsiusOf, correctScale, frameStatistics } from '../../src-main/signal/radiometry.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { CENTIKELVIN, paintThermogram } from '../../src-main/vocabulary.ts'
import { frameOf, PARTS, PLANCK, pumpScene } from '../support/thermal.ts'

const celsiusAt = (count, scale) => celsiusOf({ counts: Uint16Array.of(count), scale })[0]

test.each([
  [18_109, { emissivity: 1, distanceM: 0 }, 23.6243],
  [18_109, {}, 23.834],
  [30_000, {}, 76.8113],
  [30_000, { emissivity: 0.8, distanceM: 5, reflectedC: 35, airC: 30, humidity: 0.7 }, 83.3808],
])('a FLIR count of %i with %o is %f °C', (count, corrections, celsius) => {
  expect(celsiusAt(count, correctScale(PLANCK, corrections))).toBeCloseTo(celsius, 3)
})

test('30315 cK is 30 °C, and a count of 0 or below the reflection has no temperature', () => {
  expect(celsiusAt(30_315, CENTIKELVIN)).toBeCloseTo(30, 4)
  expect([celsiusAt(0, CENTIKELVIN), celsiusAt(5000, PLANCK)]).toEqual([NaN, NaN])
})

test('finished temperatures are corrected as a calibrated camera’s counts would be', () => {
  const near = (emissivity) => correctScale(PLANCK, { emissivity, distanceM: 0 })
  const count = Math.round(100 * (celsiusAt(30_000, near(0.95)) + 273.15))
  const surface = { cameraEmissivity: 0.95, emissivity: 0.7, reflectedC: 20 }
  const found = celsiusAt(count, correctScale(CENTIKELVIN, surface))
  expect(found).toBeCloseTo(celsiusAt(30_000, near(0.7)), 0)
  expect(correctScale(CENTIKELVIN, { emissivity: 0.7 })).toBe(CENTIKELVIN)
})

test('a box takes its own pixels, and none beyond the frame', () => {
  const frame = frameOf(pumpScene())
  const { minC, meanC } = frameStatistics(frame, PARTS.bearing)
  expect([minC, meanC]).toEqual([expect.closeTo(38, 0), expect.closeTo(38, 1)])
  expect(frameStatistics(frame, { x: 200, y: 0, width: 5, height: 5 })).toBeNull()
})

test('a covered or failed camera is flagged, and one small warm spot is a scene', () => {
  const random = createRandom(1)
  const covered = pumpScene({ gain: 0 })
  const failed = covered.map(() => 300 * random.uniform())
  const flaws = [pumpScene(), covered, failed, covered.with(500, 24)].map((one) =>
    frameFlaw(frameOf(one)),
  )
  expect(flaws).toEqual([null, 'flat', 'garbled', null])
})

test('a palette runs over its span, and leaves a pixel without a temperature clear', () => {
  const picture = { width: 4, height: 1, celsius: Float32Array.of(-5, 25, 99, NaN) }
  expect([...paintThermogram(picture, 'white hot', [20, 30])]).toEqual(
    [
      [0, 0, 0, 255],
      [128, 128, 128, 255],
      [255, 255, 255, 255],
      [0, 0, 0, 0],
    ].flat(),
  )
})
