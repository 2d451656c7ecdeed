import { LEVELS, type Level } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import { blindSpots, failedSensors } from '../asset/blind-spots.ts'

/** A count at the head of the overview, which also narrows the list to what it counts. */
export interface Tile {
  name: string
  level?: Level | null
  /** It is drawn as a caution, unless it counts none. */
  warns?: boolean
  holds(asset: Asset): boolean
}

const ofLevel = (level: Level | null): Tile => ({
  name: level === null ? 'No level' : LEVELS[level].name,
  level,
  holds(asset) {
    const { verdict } = asset
    if (verdict.level !== level) return false
    // One that is not fully watched is counted as that, and not among the normal.
    return level === 0 ? blindSpots(asset).length === 0 : level !== null || !verdict.updating
  },
})

export const TILES: Tile[] = [
  ...([3, 2, 1, 0, null] as const).map(ofLevel),
  { name: 'Failed sensor', warns: true, holds: (asset) => failedSensors(asset).length > 0 },
  { name: 'Source down', warns: true, holds: ({ sourceTrouble }) => sourceTrouble !== null },
  { name: 'With alarms', holds: ({ alarms }) => alarms.open > 0 },
  { name: 'Due to be measured', holds: ({ round }) => round.due },
]
