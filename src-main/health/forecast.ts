import { mean, median, range, sum } from '../signal/statistics.ts'

/** One reading, on a scale on which changes add, corrected to the present speed and load. */
export interface Point {
  time: number
  value: number
}

/** A sensor's readings of one indicator. `at(0)` is the latest, and a gap in them is null. */
export interface Series {
  length: number
  at(back: number): Point | null
}

/** When a limit will be reached, counted from the latest reading, in the times' unit. */
export interface Forecast {
  earliest: number
  latest: number
}

/** A trend is judged on the medians of this many stretches, which one odd reading cannot move. */
const STRETCHES = 6

/** Of each stretch, so that a forecast costs the same however long the history is. */
const MOST_POINTS = 5

/** The recent shares of the history that are tried, shortest first: wear changes its pace. */
const RECENT_SHARES = [0.05, 0.1, 0.2, 0.4, 1]

/** Under this ratio across the stretches, a steady climb may be a warm day or a heavier load. */
const LEAST_CLIMB = Math.log(1.1)

/** A climb must also be this many times the scatter from one reading to the next. */
const SCATTERS_A_CLIMB = 3

/** Among a machine's many indicators, six single readings often climb by chance, though seldom this far or this evenly. */
const OF_SINGLES = { climb: Math.log(1.8), scatters: 14 }

/** Of the climb. More in one step between single readings is a jump, and no trend. */
const LARGEST_STEP = 0.6

/** The line is drawn on for at most this many times the climb that was seen. */
const FARTHEST_REACH = 2

/** Multiples of the time that a straight line gives. Damage speeds up more often than it slows. */
const [EARLIEST, LATEST] = [0.2, 2.5]

/** Null unless the series has climbed steadily, and far enough to say when it will reach `limit`. */
export function forecast(series: Series, limit: number): Forecast | null {
  const lengths = new Set(
    RECENT_SHARES.map((share) => Math.floor((share * series.length) / STRETCHES)),
  )
  for (const length of lengths) {
    const trend = length > 0 && steadyTrend(series, length)
    if (!trend) continue
    const { now, climb, span, scatter } = trend
    const left = Math.max(0, limit - now)
    if (left > FARTHEST_REACH * climb) return null
    // Scattered readings pass a limit before their trend does.
    const doubt = Math.max(2 * scatter, climb / STRETCHES)
    return {
      earliest: (EARLIEST * span * Math.max(0, left - doubt)) / climb,
      latest: (LATEST * span * (left + doubt)) / climb,
    }
  }
  return null
}

/** The climb over the last six stretches of `length` readings, if it is steady. */
function steadyTrend(series: Series, length: number) {
  const count = Math.min(length, MOST_POINTS)
  const pointsAt = (backs: number[]) => backs.flatMap((back) => series.at(back) ?? [])
  const stretches: Point[][] = []
  const medians: Point[] = []
  let falls = 0
  // Latest first, since most series fail at once.
  for (const stretch of range(STRETCHES)) {
    const points = pointsAt(range(count).map((at) => Math.floor((stretch + at / count) * length)))
    if (points.length === 0) return null
    const middle = {
      time: median(points.map(({ time }) => time)),
      value: median(points.map(({ value }) => value)),
    }
    // Single readings have no median to steady them, so one of them may dip.
    if (middle.value >= (medians[0]?.value ?? Infinity) && ++falls > Number(length === 1))
      return null
    stretches.unshift(points.reverse())
    medians.unshift(middle)
  }

  const steps = stepsOf(medians)
  const [climb, span] = [sum(steps), medians.at(-1)!.time - medians[0].time]
  const points = stretches.flat()
  const scatter = mean(stepsOf(points).map((step) => Math.abs(step - climb / (points.length - 1))))
  const now = median(pointsAt(range(Math.min(3, length))).map(({ value }) => value))
  const scatters = length === 1 && climb < OF_SINGLES.climb ? OF_SINGLES.scatters : SCATTERS_A_CLIMB
  const isClear = climb > Math.max(LEAST_CLIMB, scatters * scatter)
  const isGoingOn =
    length === 1
      ? now > medians.at(-3)!.value && Math.max(...steps) < LARGEST_STEP * climb
      : steps.at(-1)! > mean(steps) / 2 && now > medians.at(-2)!.value
  return isClear && isGoingOn && span > 0 ? { now, climb, span, scatter } : null
}

const stepsOf = (points: Point[]) =>
  points.slice(1).map(({ value }, at) => value - points[at].value)
