import fc from 'fast-check'
import { expect, test } from 'vitest'
import { moveOf, rowsOf, treeOf } from '../../../src-renderer/shell/asset-tree.ts'

const leaves = (...specs) =>
  specs.map(([name, area, level = 0, isBlind = false], at) => ({
    id: at + 1,
    name,
    area,
    level,
    isBlind,
  }))

const outline = (rows) => rows.map(({ depth, area, asset }) => `${depth} ${(area ?? asset).name}`)

const PLANT = leaves(
  ['Pump 10', 'Mill / Line 2'],
  ['Pump 9', 'Mill/line 2 ', 2],
  ['Hoist', null],
  ['Fan', 'Mill'],
  ['Boiler', 'Boiler house'],
)

test('areas nest at a slash, whatever their spacing or case, and numbers sort as numbers', () => {
  expect(outline(rowsOf(treeOf(PLANT), () => true))).toEqual([
    '1 Boiler house',
    '2 Boiler',
    '1 Mill',
    '2 line 2',
    '3 Pump 9',
    '3 Pump 10',
    '2 Fan',
    '1 Hoist',
  ])
  expect(outline(rowsOf(treeOf(PLANT), () => false))).toEqual([
    '1 Boiler house',
    '1 Mill',
    '1 Hoist',
  ])
})

test('an area is never better than an asset in it, and is normal only if all are known to be', () => {
  const leaf = fc.tuple(
    fc.string(),
    fc.constantFrom('A', 'A / B', 'a/b/c'),
    fc.constantFrom(null, 0, 0, 0, 1, 2, 3),
    fc.boolean(),
  )
  fc.assert(
    fc.property(fc.array(leaf, { minLength: 1, maxLength: 5 }), (specs) => {
      const assets = leaves(...specs)
      const [area] = treeOf(assets).areas
      const worst = Math.max(...assets.map(({ level }) => level ?? 0))
      const isKnown = assets.every(({ level, isBlind }) => level === 0 && !isBlind)
      expect(area).toMatchObject({ count: assets.length, level: worst || (isKnown ? 0 : null) })
      expect(rowsOf(treeOf(assets), () => true).filter(({ asset }) => asset)).toHaveLength(
        assets.length,
      )
    }),
    { seed: 1 },
  )
})

test('the arrow keys open, enter, leave and shut an area', () => {
  const rows = rowsOf(treeOf(PLANT), (key) => key === '/mill')
  expect(outline(rows)).toEqual(['1 Boiler house', '1 Mill', '2 line 2', '2 Fan', '1 Hoist'])
  const moves = (key) => rows.map((_, at) => moveOf(rows, at, key))
  expect(moves('ArrowRight')).toEqual(['press', 2, 'press', 3, 4])
  expect(moves('ArrowLeft')).toEqual([0, 'press', 1, 1, 4])
  expect(moves('ArrowDown')).toEqual([1, 2, 3, 4, 4])
  expect(moveOf(rows, 0, 'p')).toBeUndefined()
})
