import { expect, test } from 'vitest'
import { PALETTES } from '../../../src-renderer/shell/palettes.ts'
import { markOf, spaceOption } from '../../../src-renderer/train/space-option.ts'

test('thirty classes each have a mark of their own', () => {
  const marks = Array.from({ length: 30 }, (_, label) => JSON.stringify(markOf(label)))
  expect(new Set(marks).size).toBe(30)
})

test('points on a single axis are spread, so that they do not hide one another', () => {
  const points = [-1, -1, 1].map((x) => ({ label: Number(x > 0), x, y: 0 }))
  expect(spaceOption(points, ['a', 'b'], PALETTES.dark).series).toMatchObject([
    {
      name: 'a',
      data: [
        [-1, 1],
        [-1, 2],
      ],
    },
    { name: 'b', data: [[1, 1]] },
  ])
})
