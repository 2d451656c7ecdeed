import { DAY_MS } from '../vocabulary.ts'
import type { SensorReading, Visit } from './reading.ts'

/** When a sensor's readings have come. */
export interface Rhythm {
  time: number | null
  gapMs: number | null
  longestGapMs: number
  /** How many more readings may still belong to the last visit. */
  retakes: number
}

interface Paced {
  rhythm: Rhythm
  readings: number
}

/** How a reading follows the sensor's last. */
export interface Pace {
  gapMs: number | null
  /** Readings come half a day apart or more, as from a sensor that is carried round. */
  isPortable: boolean
  /** No other reading will follow soon. */
  isAlone: boolean
  /** It is one of the few that follow a visit closely, which make no recording. */
  isRetake: boolean
}

export const SPARSE_MS = DAY_MS / 2

/** One break does not make a recording's readings sparse, unless it is this long and they are files. */
const LONGEST_BREAK_MS = 7 * DAY_MS

export function paceOf(
  { rhythm }: Paced,
  { time }: SensorReading,
  visit: Visit,
  isHandHeld = false,
): Pace {
  const gapMs = time === null || rhythm.time === null ? null : Math.max(0, time - rhythm.time)
  const wasSparse = (rhythm.gapMs ?? Infinity) > SPARSE_MS
  const longestBreakMs = visit.origin === 'stream' ? Infinity : LONGEST_BREAK_MS
  const isSparse = gapMs !== null && gapMs > (wasSparse ? SPARSE_MS : longestBreakMs)
  const isPortable = isSparse || isHandHeld || visit.origin === 'round'
  const isAlone = isPortable || (gapMs === null && visit.origin !== 'stream')
  return {
    gapMs,
    isPortable,
    isAlone,
    isRetake: rhythm.retakes > 0 && visit.origin !== 'later-piece',
  }
}

/** The longest gap fades by this much with each reading, so that one outage is forgotten. */
const GAP_FADING = 0.99

const MOST_RETAKES = 4

export function keepPace(state: Paced, { time }: SensorReading, pace: Pace): void {
  const { gapMs } = pace
  const retakes = pace.isPortable ? MOST_RETAKES : Math.max(0, state.rhythm.retakes - 1)
  const longestGapMs = Math.max(gapMs ?? 0, GAP_FADING * state.rhythm.longestGapMs)
  state.rhythm = { time, gapMs, longestGapMs, retakes }
  state.readings++
}

/** Whether, by `now`, it has gone unread for over this share of its last gap. */
export const hasWaited = ({ rhythm }: Paced, now: number | null, share: number) =>
  now !== null && now - (rhythm.time ?? now) > share * (rhythm.gapMs ?? Infinity)
