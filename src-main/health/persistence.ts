import { DAY_MS, type AlarmLimits, type Level } from '../vocabulary.ts'

/** A level as it stands after a run of readings. */
export interface Held {
  level: Level
  /** The last two readings' own levels, latest first. */
  recent: { level: Level; time: number | null }[]
  /** For mild, moderate and fault: readings that reach it count up, and others count down. */
  streaks: number[]
  /** The level that has lasted long enough to raise an alarm. */
  confirmed: Level
  /** The readings in a row that were clearly below the level, and the worst of them. */
  calm: number
  calmLevel: Level
}

export const newHeld = (): Held => ({
  level: 0,
  recent: [],
  streaks: [0, 0, 0],
  confirmed: 0,
  calm: 0,
  calmLevel: 0,
})

export interface Step {
  level: Level
  eased: Level
  time: number | null
  /** No other reading will follow soon, so this one decides by itself. */
  isAlone: boolean
  /** The level may not fall below this. */
  floor: Level
}

/** Those of the last day. */
export const recentOf = ({ recent }: Held, time: number | null) =>
  recent.filter((one) => (time ?? 0) - (one.time ?? 0) <= DAY_MS)

/**
 * A level is reached in two of the last three readings of one day. It falls only after an unbroken
 * run of readings that are clearly below it.
 */
export function hold(held: Held, step: Step, { persistence }: AlarmLimits): void {
  const { level, time, isAlone } = step
  const recent = recentOf(held, time)
  const before = recent.length > 0 ? Math.max(recent[0].level, recent[1]?.level ?? 0) : level
  const reached = (isAlone || persistence === 1 ? level : Math.min(level, before)) as Level
  held.recent = held.recent.length > 0 ? [{ level, time }, held.recent[0]] : [{ level, time }]

  held.level = Math.max(held.level, reached) as Level
  for (let at = 0; at < 3; at++) {
    const streak = held.streaks[at] + (level > at ? 1 : -1)
    held.streaks[at] = Math.max(0, Math.min(persistence, streak))
    const hasLasted = isAlone || streak >= persistence
    if (hasLasted && at < held.level && at >= held.confirmed) held.confirmed = (at + 1) as Level
  }

  if (step.eased >= held.level) return void (held.calm = held.calmLevel = 0)
  held.calm++
  held.calmLevel = Math.max(held.calmLevel, step.eased) as Level
  // A level that was never confirmed was a knock.
  if (!isAlone && held.calm < (held.confirmed > 0 ? persistence : Math.min(2, persistence))) return
  held.level = Math.min(held.level, Math.max(held.calmLevel, step.floor)) as Level
  held.confirmed = Math.min(held.confirmed, held.level) as Level
  held.calm = held.calmLevel = 0
}
