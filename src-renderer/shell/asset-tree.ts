import { areaPath, type Level } from '../../src-main/api/constants.ts'

/** What the tree needs to know of an asset. */
export interface Leaf {
  id: number
  name: string
  area: string | null
  level: Level | null
  /** A sensor or a source of it has failed, so a normal level may not be the whole story. */
  isBlind: boolean
}

export interface Area<Item extends Leaf = Leaf> {
  key: string
  name: string
  areas: Area<Item>[]
  assets: Item[]
  /** Of all that lie in it, at any depth. */
  count: number
  /** The worst. It is normal only where every asset is known to be. */
  level: Level | null
}

export type Row<Item extends Leaf = Leaf> = {
  key: string
  parentKey: string
  /** From 1, as are `place` among its siblings. */
  depth: number
  place: number
  siblings: number
} & ({ area: Area<Item>; isOpen: boolean; asset?: never } | { asset: Item; area?: never })

export const assetKey = (id: number) => `asset ${id}`

/** Of an area and those that it lies in. Letter case does not make another area. */
export const areaKeys = (area: string | null) =>
  areaPath(area).map((_, at, path) => `/${path.slice(0, at + 1).join('/')}`.toLowerCase())

const COLLATOR = new Intl.Collator(undefined, { numeric: true })
const byName = (a: { name: string }, b: { name: string }) => COLLATOR.compare(a.name, b.name)

const worseOf = (a: Level | null, b: Level | null) =>
  (Math.max(a ?? 0, b ?? 0) || (a === null || b === null ? null : 0)) as Level | null

/** By name, so that nothing moves when a level changes. Assets with no area lie in the root. */
export function treeOf<Item extends Leaf>(assets: Item[]): Area<Item> {
  const newArea = (key: string, name: string): Area<Item> => ({
    key,
    name,
    areas: [],
    assets: [],
    count: 0,
    level: 0,
  })
  const root = newArea('', '')
  const areas = new Map<string, Area<Item>>()
  for (const asset of assets.toSorted(byName)) {
    const names = areaPath(asset.area)
    let parent = root
    for (const [at, key] of areaKeys(asset.area).entries()) {
      if (!areas.has(key)) {
        areas.set(key, newArea(key, names[at]))
        parent.areas.push(areas.get(key)!)
      }
      parent = areas.get(key)!
      parent.count++
      parent.level = worseOf(parent.level, asset.level || (asset.isBlind ? null : asset.level))
    }
    parent.assets.push(asset)
  }
  for (const area of [root, ...areas.values()]) area.areas.sort(byName)
  return root
}

/** What shows, from top to bottom: in each open area, its areas and then its assets. */
export function rowsOf<Item extends Leaf>(
  { key: parentKey, areas, assets }: Area<Item>,
  opens: (key: string) => boolean,
  depth = 1,
): Row<Item>[] {
  const common = { parentKey, depth, siblings: areas.length + assets.length }
  return [
    ...areas.flatMap((area, at) => {
      const isOpen = opens(area.key)
      const row = { ...common, key: area.key, place: at + 1, area, isOpen }
      return [row, ...(isOpen ? rowsOf(area, opens, depth + 1) : [])]
    }),
    ...assets.map((asset, at) => ({
      ...common,
      key: assetKey(asset.id),
      place: areas.length + at + 1,
      asset,
    })),
  ]
}

const PAGE_ROWS = 12

/** What a key does on a row, as in any tree: it moves to another row, or presses this one. */
export function moveOf(rows: Row[], at: number, key: string): number | 'press' | undefined {
  const row = rows[at]
  const by = (step: number) => Math.max(0, Math.min(rows.length - 1, at + step))
  const parent = rows.findIndex(({ key }) => key === row.parentKey)
  const moves: Record<string, number | 'press'> = {
    ArrowDown: by(1),
    ArrowUp: by(-1),
    PageDown: by(PAGE_ROWS),
    PageUp: by(-PAGE_ROWS),
    Home: 0,
    End: rows.length - 1,
    ArrowRight: !row.area ? at : row.isOpen ? by(1) : 'press',
    ArrowLeft: row.area && row.isOpen ? 'press' : parent < 0 ? at : parent,
    Enter: 'press',
    ' ': 'press',
  }
  return moves[key]
}
