import { LEVELS, type Level } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'

/** A count at the head of the overview, which also narrows the list to what it counts. */
export interface Tile {
  name: string
  level?: Level | null
  holds(asset: Asset): boolean
}

const ofLevel = (level: Level | null): Tile => ({
  name: level === null ? 'No level' : LEVELS[level].name,
  level,
  holds: ({ verdict }) => verdict.level === level && !(level === null && verdict.updating),
})

export const TILES: Tile[] = [
  ...([3, 2, 1, 0, null] as const).map(ofLevel),
  { name: 'With alarms', holds: ({ alarms }) => alarms.open > 0 },
  { name: 'Due to be measured', holds: ({ round }) => round.due },
]
