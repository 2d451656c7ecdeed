import type { Level } from '../vocabulary.ts'
import { levelOf, type Boundaries } from './clustering/clustering.ts'
import { mean, median, range, sum } from '../signal/statistics.ts'

/** One measurement's multiple of the baseline. `time` may be in any unit. */
export interface Rise {
  time: number
  rise: number
}

/** When the next level will be reached, counted from the latest measurement, in the times' unit. */
export interface Forecast {
  level: Level
  earliest: number
  latest: number
}

/** A trend is judged on the medians of this many stretches, which one odd reading cannot move. */
const STRETCHES = 6

/** The recent shares of the history that are tried, shortest first: wear changes its pace. */
const RECENT_SHARES = [0.05, 0.1, 0.2, 0.4, 1]

/** Under this ratio across the stretches, a steady climb may be a warm day or a heavier load. */
const LEAST_CLIMB = 1.1

/** A climb must also be this many times the scatter from one reading to the next. */
const SCATTERS_A_CLIMB = 3

/** The line is drawn on for at most this many times the climb that was seen. */
const FARTHEST_REACH = 2

/** Multiples of the time that a straight line gives. Damage speeds up more often than it slows. */
const [EARLIEST, LATEST] = [0.2, 2.5]

/** Null unless the rise has climbed steadily, and far enough to say when it will arrive. */
export function forecast(history: Rise[], boundaries: Boundaries): Forecast | null {
  if (history.length < STRETCHES) return null
  const now = median(history.slice(-3).map(({ rise }) => rise))
  const level = levelOf(now, boundaries)
  // Below the baseline, a climb is only the way back from running in.
  const trend = level < 3 && now > LEAST_CLIMB && steadyTrend(history, now)
  if (!trend) return null

  const { climb, span, scatter } = trend
  const left = Math.log(boundaries[level as 0 | 1 | 2] / now)
  if (left > FARTHEST_REACH * climb) return null
  // Scattered readings pass a limit before their trend does.
  const doubt = Math.max(2 * scatter, climb / STRETCHES)
  return {
    level: (level + 1) as Level,
    earliest: (EARLIEST * span * Math.max(0, left - doubt)) / climb,
    latest: (LATEST * span * (left + doubt)) / climb,
  }
}

/** The shortest recent period with a steady climb. `climb` and `scatter` are logarithms of ratios. */
function steadyTrend(history: Rise[], now: number) {
  for (const share of RECENT_SHARES) {
    const length = Math.floor((share * history.length) / STRETCHES)
    if (length === 0) continue
    const recent = history.slice(-length * STRETCHES)
    const stretches = mediansOf(recent, length)
    const steps = stepsOf(stretches)
    const [climb, span] = [sum(steps), stretches[STRETCHES - 1].time - stretches[0].time]
    const scatter = mean(stepsOf(recent).map((step) => Math.abs(step - climb / recent.length)))
    const isClear = climb > Math.max(Math.log(LEAST_CLIMB), SCATTERS_A_CLIMB * scatter)
    const isSteady = steps.every((step) => step > 0)
    const isGoingOn = steps.at(-1)! > mean(steps) / 2 && now > stretches[STRETCHES - 2].rise
    if (isClear && isSteady && isGoingOn && span > 0) return { climb, span, scatter }
  }
  return null
}

const stepsOf = (rises: Rise[]) =>
  rises.slice(1).map(({ rise }, at) => Math.log(rise / rises[at].rise))

function mediansOf(recent: Rise[], length: number): Rise[] {
  return range(STRETCHES).map((at) => {
    const stretch = recent.slice(at * length, (at + 1) * length)
    return {
      time: median(stretch.map(({ time }) => time)),
      rise: median(stretch.map(({ rise }) => rise)),
    }
  })
}
