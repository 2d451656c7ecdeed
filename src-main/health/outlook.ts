import { figure } from '../reports/wording.ts'
import {
  indicatorFacts,
  indicatorUnit,
  isBand,
  LEVELS,
  type IndicatorGrade,
  type Level,
  type Outlook,
} from '../vocabulary.ts'
import type { Watched } from './asset-state.ts'
import { dutyGain } from './baseline.ts'
import { forecast, type Series } from './forecast.ts'
import { KELVIN_SCALE } from './limits.ts'
import type { Duty } from './reading.ts'
import { failureOf } from './sensor-problem.ts'

/** A stored reading of the running machine. */
export interface PastReading {
  time: number | null
  duty: Duty
  indicators: IndicatorGrade[]
}

/** Below its baseline, a climb is only the way back from running in. */
const LEAST_RISE = Math.log(1.1)

/** So many of the indicators that are nearest their limits are tried. */
const MOST_CANDIDATES = 3

const scaled = ({ indicator }: IndicatorGrade, value: number) =>
  indicatorFacts(indicator).range === 'heat' ? value / KELVIN_SCALE : Math.log(value)

/**
 * When the verdict will pass `level`, by the indicator that is nearest to a limit above it.
 * `readingOf` gives a sensor's reading by its number, or null where that cannot be used.
 */
export function outlookOf(
  watched: Watched[],
  level: Level | null,
  readingOf: (sensorId: number, number: number) => PastReading | null,
): Omit<Outlook, 'from'> | null {
  const candidates = watched.flatMap((one) => {
    const { latest, awaitsRepairCheck } = one.state
    const reading =
      latest && !awaitsRepairCheck && !failureOf(one.state)
        ? readingOf(one.sensor.id, latest.number)
        : null
    return (reading?.indicators ?? []).flatMap((grade) => {
      const at = grade.limits.findIndex((limit, at) => limit !== null && at >= (level ?? 0))
      const rise =
        grade.baseline === null ? 1 : scaled(grade, grade.value) - scaled(grade, grade.baseline)
      if (at < 0 || rise < LEAST_RISE) return []
      const left = scaled(grade, grade.limits[at]!) - scaled(grade, grade.value)
      // A band is the harder to act on, so it leads only where it is clearly the nearer.
      const distance = left + (isBand(grade.indicator) ? LEAST_RISE : 0)
      return { ...one, reading: reading!, grade, next: (at + 1) as Level, distance }
    })
  })
  candidates.sort((a, b) => a.distance - b.distance)

  for (const { sensor, state, reading, grade, next } of candidates.slice(0, MOST_CANDIDATES)) {
    const series: Series = {
      length: state.latest!.number - state.readingsBeforeRepair,
      at(back) {
        const past = readingOf(sensor.id, state.latest!.number - back)
        const then = past?.indicators.find(({ indicator }) => indicator === grade.indicator)
        if (!past || !then || past.time === null) return null
        const gain = dutyGain(state.baseline, grade.indicator, past.duty, reading.duty)
        return { time: past.time, value: scaled(grade, then.value) + gain }
      },
    }
    const limit = grade.limits[next - 1]!
    const found = forecast(series, scaled(grade, limit))
    if (!found) continue
    const unit = indicatorUnit(grade.indicator, sensor.unit)
    return {
      level: next,
      sensor: sensor.name,
      indicator: grade.indicator,
      earliestMs: found.earliest,
      latestMs: found.latest,
      basis: `${indicatorFacts(grade.indicator).title} at ${sensor.name} has climbed steadily to ${figure(grade.value)} ${unit}, where ${LEVELS[next].name} begins at ${figure(limit)}. This assumes that the machine is run as before. A sudden failure gives no such warning.`,
    }
  }
  return null
}
