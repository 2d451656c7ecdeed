import { DAY_MS, type Level } from '../../vocabulary.ts'
import type { Graded, Opinion } from './grade.ts'
import { levelAt } from './vibration.ts'

/** A reading that hovers about a limit must not put the deadline off each time that it dips. */
const RECOVERY_MS = 7 * DAY_MS

/** Where the grade or the zone, which `held` is, reached `level` without a lasting recovery since. */
export function vibrationOnset(running: Graded[], held: Opinion, level: Level): Graded {
  let first = running.indexOf(held.of)
  for (let at = first - 1; at >= 0; at--) {
    if (levelAt(running, at) >= level) first = at
    else if ((running[first].time ?? Infinity) - (running[at].time ?? 0) > RECOVERY_MS) break
  }
  return running[first]
}

/**
 * The first measurement from which something holds that is dear to work out, and holds of the last.
 * It halves its way there over places counted from the start, so a longer history asks of the same
 * measurements and gives the same answer.
 */
export function firstHolding(measurements: Graded[], holds: (one: Graded) => boolean): Graded {
  const last = measurements.length - 1
  let before = -1
  for (let step = 2 ** Math.floor(Math.log2(last + 1)); step >= 1; step /= 2) {
    if (before + step < last && !holds(measurements[before + step])) before += step
  }
  return measurements[before + 1]
}
