import type { Part } from './read-planned.ts'

export interface Timing {
  /** Overrides the files' times: they stand this far apart. */
  intervalSeconds?: number
  /** The interval is only for the files that have no time. */
  keepDates?: boolean
  /** Overrides the first file's time. */
  startTime?: number
}

/** A recording that is cut into pieces, and how many files are left, counting it. */
export interface Split {
  seconds: number
  pieceSeconds: number
  filesLeft: number
}

/** A time that is `spaced` is rightly apart from its neighbours, but its date is made up. */
export interface Placed {
  time: number | null
  spaced: boolean
  /** The series of made-up times. A later piece has none, since it follows its first piece. */
  series: Series | null
  /** How long after that series' start. */
  sinceMs: number
}

/** It is `isKnown` once its start has been taken from a stored file. */
interface Series {
  start: number
  isKnown?: boolean
}

const wholeSecond = (time: number) => 1000 * Math.floor(time / 1000)

/**
 * Gives each measurement of an import its time. Made-up times follow the asset's last one, and the
 * first series ends now. `count` is the number of files.
 */
export function createTimer(
  { intervalSeconds = 0, keepDates, startTime }: Timing,
  lastTime: number | null,
  count: number,
) {
  const stepMs = 1000 * intervalSeconds
  const spacedFiles = {
    start: lastTime === null ? wholeSecond(Date.now() - (count - 1) * stepMs) : lastTime + stepMs,
  }
  let pieces = { start: 0 }
  let laterFrames = 0
  let firstTime: number | null | undefined

  function place(part: Part, slot: number, split: Split | null): Placed {
    const { time, offsetMs, isLaterFrame } = part
    if (isLaterFrame) laterFrames++
    if (firstTime === undefined) firstTime = time
    const sinceMs = (slot + laterFrames) * stepMs + (offsetMs ?? 0)
    if (startTime !== undefined && isLaterFrame && !stepMs) {
      return clockTime(time === null || firstTime === null ? null : startTime + time - firstTime)
    }
    if (startTime !== undefined) return clockTime(startTime + sinceMs)
    if (stepMs && !(keepDates && time !== null)) return madeUpTime(spacedFiles, sinceMs, part)
    if (time !== null || offsetMs === null || !split) return clockTime(time)
    if (offsetMs === 0) {
      const start =
        lastTime === null
          ? Date.now() - 1000 * split.seconds * split.filesLeft
          : lastTime + 1000 * split.pieceSeconds
      pieces = { start: lastTime === null ? wholeSecond(start) : start }
    }
    return madeUpTime(pieces, offsetMs, part)
  }

  return {
    place,
    /** A folder that has grown since its last import carries on from the files that are known. */
    carryOnFrom({ series, sinceMs }: Placed, storedTime: number | null): void {
      if (storedTime === null) return
      if (series) Object.assign(series, { start: storedTime - sinceMs, isKnown: true })
      lastTime = Math.max(lastTime ?? storedTime, storedTime)
    },
  }
}

const clockTime = (time: number | null): Placed => ({
  time,
  spaced: false,
  series: null,
  sinceMs: 0,
})

function madeUpTime(series: Series, sinceMs: number, { offsetMs }: Part): Placed {
  return { time: series.start + sinceMs, spaced: true, series: offsetMs ? null : series, sinceMs }
}
