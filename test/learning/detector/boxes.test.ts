import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  moveBox,
  offsetsBetween,
  overlap,
  suppress,
} from '../../../src-main/learning/detector/boxes.ts'
import { consensus } from '../../../src-main/learning/detector/consensus.ts'
import { averagePrecision } from '../../../src-main/learning/detector/precision.ts'
import {
  everyView,
  intoView,
  outOfView,
  render,
  VIEW_LENGTH,
} from '../../../src-main/learning/detector/view.ts'
import { heatOf } from '../../../src-main/learning/detector/heat.ts'
import { VIEW } from '../../../src-main/learning/detector/layout.ts'

const side = fc.integer({ min: 10, max: 60 })
const box = fc.record({ x: fc.nat(100), y: fc.nat(100), width: side, height: side })
const square = (x, score?) => ({ x, y: 0, width: 10, height: 10, score })

test('offsets lead from one box to the other', () => {
  fc.assert(
    fc.property(box, box, (from, to) => {
      expect(overlap(moveBox(from, offsetsBetween(from, to)), to)).toBeCloseTo(1, 6)
    }),
    { seed: 1 },
  )
})

test('suppression drops a region only for a better one that overlaps it', () => {
  fc.assert(
    fc.property(fc.array(box), (boxes) => {
      const regions = boxes.map((one, at) => ({ ...one, score: (at * 7) % 11 }))
      const kept = suppress(regions, 0.3)
      for (const region of regions) {
        const rivals = kept.filter((other) => other !== region && overlap(other, region) > 0.3)
        if (kept.includes(region)) expect(rivals).toEqual([])
        else expect(rivals.some(({ score }) => score >= region.score)).toBe(true)
      }
    }),
    { seed: 1 },
  )
})

test('what only one view sees ranks below what all of them see', () => {
  const [agreed, lone] = consensus([[square(0, 0.6), square(50, 0.9)], [square(1, 0.6)]])
  expect(agreed).toMatchObject({ x: 0.5, score: 0.6 })
  expect(lone).toMatchObject({ x: 50, score: 0.45 })
})

test('average precision counts a second find of one box as false, and a missed box as lost', () => {
  const regions = [square(0, 0.9), square(1, 0.8), square(50, 0.7)]
  const boxes = [square(0), square(50), square(100)]
  expect(averagePrecision([{ regions, boxes }])).toBeCloseTo((1 + 2 / 3) / 3)
})

test.for([
  [160, 120],
  [192, 256],
  [1280, 720],
])('a box follows its pixels into every view of %i×%i', ([width, height]) => {
  const patch = { x: width / 8, y: height / 2, width: width / 4, height: height / 8 }
  const rgb = new Uint8Array(3 * width * height)
  for (let row = patch.y; row < patch.y + patch.height; row++) {
    rgb.fill(255, 3 * (row * width + patch.x), 3 * (row * width + patch.x + patch.width))
  }
  const heat = heatOf({ width, height, rgb })
  const picture = new Float32Array(VIEW_LENGTH)
  for (const view of everyView(heat)) {
    render(heat, view, picture)
    const [first, last] = [picture.findIndex(isBright), picture.findLastIndex(isBright)].map(
      (at) => ({ x: (at / 3) % VIEW.width, y: Math.floor(at / 3 / VIEW.width) }),
    )
    const seen = { ...first, width: last.x + 1 - first.x, height: last.y + 1 - first.y }
    expect(overlap(seen, intoView(patch, view))).toBeGreaterThan(0.85)
    expect(overlap(outOfView(intoView(patch, view), view), patch)).toBeCloseTo(1)
  }
})

const isBright = (value, at) => at % 3 === 0 && value > 0
