import { getAsset, listSensors, type Sensor } from '../../history/assets.ts'
import { titleOf } from '../../history/browse.ts'
import { listEvents } from '../../history/events.ts'
import {
  gradesNumbered,
  gradesOfMeasurements,
  gradesOverTime,
} from '../../history/health/grades.ts'
import { readVerdicts } from '../../history/health/verdicts.ts'
import { limitsInForce, storeSensorLimits } from '../../history/health/limits.ts'
import { listMeasurements } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import {
  indicatorFacts,
  indicatorUnit,
  inShownOrder,
  isOwnBand,
  type Indicator,
  type IndicatorGrade,
  type Limits,
} from '../../vocabulary.ts'
import { setBandLimits } from '../bands/bands.ts'
import type { TaskContext } from '../jobs/job.ts'
import { placeEvents } from '../plant/events.ts'
import { timeAxis } from '../time-axis.ts'
import { checkLimits } from './check-limits.ts'
import type { Summary } from './summary.ts'

/** They are stored to seven digits, and known to fewer. */
const rounded = <Value extends number | null>(value: Value) =>
  (value === null ? null : Number(value.toPrecision(5))) as Value

const roundedGrade = ({ indicator, value, baseline, limits, level }: IndicatorGrade) => ({
  indicator,
  value: rounded(value),
  baseline: rounded(baseline),
  limits: limits.map(rounded) as Limits,
  level,
})

const inOrder = (grades: IndicatorGrade[]) =>
  inShownOrder(grades.map(({ indicator }) => indicator)).flatMap((name) =>
    grades.filter(({ indicator }) => indicator === name),
  )

/** Each sensor with its level, and its indicators as they last read on the running machine. */
export function sensorTable(workspace: Workspace, assetId: number, summary: Summary) {
  const edited = limitsInForce(workspace, assetId)
  const numbers = new Map(summary.latestReadings)
  return listSensors(workspace, assetId).flatMap((sensor) => {
    const verdict = summary.verdict.sensors.find(({ id }) => id === sensor.id)
    const [grade] = gradesNumbered(workspace, sensor.id, [numbers.get(sensor.id) ?? 0])
    if (!verdict || !grade) return []
    return {
      ...verdict,
      measurementId: grade.measurementId,
      /** A measurement of the healthy machine at this speed and load, for a waveform. */
      baselineId: grade.baselineId,
      time: titleOf(workspace, grade.measurementId).spaced ? null : grade.time,
      indicators: inOrder(grade.indicators).map((one) => ({
        ...roundedGrade(one),
        unit: indicatorUnit(one.indicator, sensor.unit),
        /** The limits are the engineer's. */
        edited: Boolean(edited.get(sensor.id)?.[one.indicator]),
      })),
    }
  })
}

export type SensorRow = ReturnType<typeof sensorTable>[number]

function sensorOf(workspace: Workspace, assetId: number, sensorId: number): Sensor {
  const sensor = listSensors(workspace, getAsset(workspace, assetId).id).find(
    ({ id }) => id === sensorId,
  )
  if (sensor) return sensor
  throw new UserError('That sensor is not one of this asset’s.', 'Choose another.')
}

/** Each gives its high and its low, which is about a point for every two pixels of a wide plot. */
const TREND_BUCKETS = 300

export interface TrendRequest {
  assetId: number
  sensorId: number
  indicator: Indicator
  from?: number
  to?: number
}

/** One indicator of the running machine through time, with its baseline and its limits. */
export function indicatorTrend(workspace: Workspace, request: TrendRequest) {
  const { assetId, indicator, from, to } = request
  const sensor = sensorOf(workspace, assetId, request.sensorId)
  const { grades, count } = gradesOverTime(workspace, sensor.id, {
    from,
    to,
    buckets: TREND_BUCKETS,
  })
  const held = grades.flatMap(({ measurementId: id, number, time, duty, indicators }) => {
    const own = indicators.find((one) => one.indicator === indicator)
    return own ? { id, number, time, spaced: titleOf(workspace, id).spaced, duty, own } : []
  })
  const axis = timeAxis(held)
  if (axis.kind === 'order') axis.positions = held.map(({ number }) => number)
  const events = listEvents(workspace, assetId).filter(
    ({ time }) => time >= (from ?? -Infinity) && time <= (to ?? Infinity),
  )
  return {
    sensor: sensor.name,
    indicator,
    title: indicatorFacts(indicator).title,
    unit: indicatorUnit(indicator, sensor.unit),
    axis: { kind: axis.kind, title: axis.title },
    events: held.length > 0 ? placeEvents(events, held, axis) : [],
    /** Of a long history, `points` are only the highs and lows of this many readings. */
    count,
    isThinned: grades.length < count,
    points: held.map(({ id, duty, own }, at) => {
      const { value, baseline, limits, level } = roundedGrade(own)
      return { measurementId: id, x: axis.positions[at], value, baseline, limits, level, duty }
    }),
  }
}

export type IndicatorTrend = ReturnType<typeof indicatorTrend>

/** Null goes back to the engine's own limits. */
export function setLimits(workspace: Workspace, request: TrendRequest & { limits: Limits | null }) {
  const { assetId, sensorId, indicator, limits } = request
  const sensor = sensorOf(workspace, assetId, sensorId)
  if (isOwnBand(indicator)) return setBandLimits(workspace, assetId, sensor, { indicator, limits })
  checkLimits(indicator, limits)
  storeSensorLimits(workspace, sensor.id, indicator, limits)
}

/** Every measurement in time order, with the verdict as it then stood and each sensor's indicators. */
export function healthHistory(workspace: Workspace, assetId: number) {
  const { simulated } = getAsset(workspace, assetId)
  const sensors = new Map(listSensors(workspace, assetId).map((sensor) => [sensor.id, sensor]))
  const verdicts = readVerdicts(workspace, assetId)
  const stored = listMeasurements(workspace, assetId)
  const grades = Map.groupBy(
    gradesOfMeasurements(
      workspace,
      stored.map(({ id }) => id),
    ),
    ({ measurementId }) => measurementId,
  )
  const units: Record<string, Partial<Record<Indicator, string>>> = {}
  const measurements = stored.map(({ id, time, spaced, file, rpm, load }) => {
    const { level = null, grade = null, operation, doubt = null } = verdicts.get(id) ?? {}
    const readings = (grades.get(id) ?? []).map(
      ({ sensorId, time, level, problem, indicators }) => {
        const { name, unit } = sensors.get(sensorId)!
        const values: Partial<Record<Indicator, number>> = {}
        for (const { indicator, value } of indicators) {
          values[indicator] = rounded(value)
          ;(units[name] ??= {})[indicator] ??= indicatorUnit(indicator, unit)
        }
        return { name, time, level: doubt ? null : level, problem, indicators: values }
      },
    )
    const stopped = operation === 'stopped'
    return { id, time, spaced, file, rpm, load, level, grade, stopped, doubt, sensors: readings }
  })
  // One whose time is not believed must not pass for the latest.
  measurements.sort((a, b) => Number(a.doubt === null) - Number(b.doubt === null))
  return { simulated, units, measurements }
}

export const healthHistoryTask = ({ workspace }: TaskContext, { assetId }: { assetId: number }) =>
  healthHistory(workspace, assetId)
