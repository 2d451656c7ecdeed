import { LEVELS, type Level } from './levels.ts'

interface Tallied {
  verdict: { level: Level | null; sensors: { problem: string | null }[]; updating?: boolean }
  sourceTrouble: string | null
  alarms: { open: number }
  round: { due: boolean }
}

/** A count of assets, at the head of the overview and of the plant's report. */
export interface Tally {
  name: string
  level?: Level | null
  /** What it counts is not fully watched. */
  warns?: boolean
  holds(asset: Tallied): boolean
}

const ofLevel = (level: Level | null): Tally => ({
  name: level === null ? 'No level' : LEVELS[level].name,
  level,
  holds(asset) {
    const { verdict } = asset
    if (verdict.level !== level) return false
    // One that is not fully watched is counted as that, and not among the normal.
    if (level === 0) return !TALLIES.some(({ warns, holds }) => warns && holds(asset))
    return level !== null || !verdict.updating
  },
})

export const TALLIES: Tally[] = [
  ...([3, 2, 1, 0, null] as const).map(ofLevel),
  {
    name: 'Failed sensor',
    warns: true,
    holds: ({ verdict }) => verdict.sensors.some(({ problem }) => problem),
  },
  { name: 'Source down', warns: true, holds: ({ sourceTrouble }) => sourceTrouble !== null },
  { name: 'With alarms', holds: ({ alarms }) => alarms.open > 0 },
  { name: 'Due to be measured', holds: ({ round }) => round.due },
]
