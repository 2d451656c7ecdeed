import { expect, test } from 'vitest'
import { packThermogram } from '../../../src-main/workflows/thermal/frame-view.ts'
import { boxAt, figuresOf, profileOf, reshaped } from '../../../src-renderer/thermal/marks.ts'
import { unpackThermogram } from '../../../src-renderer/thermal/unpack.ts'

/** Each pixel's temperature is its column plus a hundred times its row. */
const celsius = Float32Array.from({ length: 6000 }, (_, at) => at)
const picture = { width: 100, height: 60, celsius }
const stroke = (x, y, toX, toY) => ({ from: { x, y }, to: { x: toX, y: toY } })

test('a picture crosses to the screen unchanged', () => {
  const holed = { ...picture, celsius: celsius.with(3, NaN) }
  expect(unpackThermogram(packThermogram(holed))).toEqual(holed)
})

test('a box takes in both of its ends, and a line only the pixels under it', () => {
  expect(figuresOf(picture, { kind: 'box', ...stroke(4, 1, 2, 3) })).toEqual({
    minC: 102,
    maxC: 304,
    meanC: 203,
  })
  expect(figuresOf(picture, { kind: 'line', ...stroke(4, 1, 2, 3) })).toEqual({
    minC: 104,
    maxC: 302,
    meanC: 203,
  })
  expect(profileOf(picture, stroke(0, 0, 3, 4)).at(-1)).toEqual([5, 403])
})

test('a box is resized by a corner, moved from within, and kept on the frame', () => {
  const box = { x: 10, y: 10, width: 20, height: 20 }
  expect(reshaped(box, stroke(29, 29, 39, 19), picture)).toEqual({ ...box, width: 30, height: 10 })
  expect(reshaped(box, stroke(20, 20, 25, 0), picture)).toEqual({ ...box, x: 15, y: 0 })
  expect(reshaped(box, stroke(50, 50, 20, 20), picture)).toBeNull()
  expect(boxAt([{ x: 0, y: 0, width: 90, height: 50 }, box], { x: 15, y: 15 })).toBe(1)
})
