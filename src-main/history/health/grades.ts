import type { GradedReading } from '../../health/grade-sensor.ts'
import type { Duty } from '../../health/reading.ts'
import {
  bandsAt,
  INDICATOR_NAMES,
  indicatorOfBand,
  type Indicator,
  type IndicatorGrade,
  type Level,
  type SensorProblem,
} from '../../vocabulary.ts'
import { listSensors } from '../assets.ts'
import { indicatorOfBandId, listBands } from '../bands.ts'
import { floatsFromBlob } from '../blobs.ts'
import { createInserter } from '../inserter.ts'
import type { Workspace } from '../workspace.ts'
import type { StoredVerdict } from './verdicts.ts'

export interface Result extends StoredVerdict {
  measurementId: number
  /** All the measurements before it were of a stop. */
  startsUp: boolean
  readings: GradedReading[]
}

const DUTY_FIGURES = 3
const INDICATOR_FIGURES = 7

const PLACES = new Map<Indicator, number>(INDICATOR_NAMES.map((name, at) => [name, at]))

/** By sensor id. A band of the user's own is stored as minus its id. */
function placesWithBands(workspace: Workspace, assetId: number) {
  const bands = listBands(workspace, assetId)
  const sensors = bands.length > 0 ? listSensors(workspace, assetId) : []
  return new Map(
    sensors.map((sensor) => {
      const own = bandsAt(bands, sensor).map((band) => [indicatorOfBand(band), -band.id] as const)
      return [sensor.id, new Map([...PLACES, ...own])]
    }),
  )
}

/** A null is stored as NaN. */
function packed({ duty, indicators }: GradedReading, places = PLACES): Buffer {
  const blob = Buffer.allocUnsafe(4 * (DUTY_FIGURES + INDICATOR_FIGURES * indicators.length))
  let at = 0
  const put = (value: number | null) => void (at = blob.writeFloatLE(value ?? NaN, at))
  put(duty.speed)
  put(Number(duty.speedUnit === 'Hz'))
  put(duty.load)
  for (const { indicator, value, baseline, limits, level } of indicators) {
    put(places.get(indicator)!)
    put(value)
    put(baseline)
    limits.forEach(put)
    put(level)
  }
  return blob
}

/** The value of a band that has been changed or removed since is left out. */
function unpacked(
  workspace: Workspace,
  blob: Buffer,
): { duty: Duty; indicators: IndicatorGrade[] } {
  const figures = floatsFromBlob(blob)
  const read = (at: number) => (Number.isNaN(figures[at]) ? null : figures[at])
  const indicators: IndicatorGrade[] = []
  for (let at = DUTY_FIGURES; at < figures.length; at += INDICATOR_FIGURES) {
    const place = figures[at]
    const indicator = place < 0 ? indicatorOfBandId(workspace, -place) : INDICATOR_NAMES[place]
    if (!indicator) continue
    indicators.push({
      indicator,
      value: figures[at + 1],
      baseline: read(at + 2),
      limits: [read(at + 3), read(at + 4), read(at + 5)],
      level: read(at + 6) as Level | null,
    })
  }
  return {
    duty: { speed: read(0), speedUnit: figures[1] ? 'Hz' : 'rpm', load: read(2) },
    indicators,
  }
}

export function storeResults(workspace: Workspace, assetId: number, results: Result[]): void {
  const verdicts = createInserter(workspace, 'REPLACE INTO verdicts', {}, 12)
  const grades = createInserter(workspace, 'REPLACE INTO grades', {}, 10)
  const places = placesWithBands(workspace, assetId)
  for (const one of results) {
    const { measurementId, operation, startsUp, doubt, level, grade, score } = one
    verdicts.add(
      measurementId,
      assetId,
      operation,
      Number(startsUp),
      Number(one.isBaseline),
      doubt,
      level,
      grade,
      score,
      one.limitLevel,
      one.velocity,
      one.velocitySensorId,
    )
    for (const reading of one.readings) {
      const { sensorId, time, isJudged, level, score, problem, baselineId } = reading
      const number = doubt ? -measurementId : reading.number
      grades.add(
        sensorId,
        number,
        measurementId,
        time,
        Number(isJudged),
        level,
        score,
        problem,
        baselineId,
        packed(reading, places.get(sensorId)),
      )
    }
  }
  verdicts.flush()
  grades.flush()
}

/** Drops the grades that are left over from before, outside these numbers. */
export function trimGrades(workspace: Workspace, sensorId: number, first: number, last: number) {
  workspace.sql('DELETE FROM grades WHERE sensor_id = ? AND number > ?').run(sensorId, last)
  workspace.sql('DELETE FROM grades WHERE sensor_id = ? AND number < ?').run(sensorId, first)
}

/** What the engine made of one reading. */
export interface StoredGrade {
  sensorId: number
  number: number
  measurementId: number
  time: number | null
  isJudged: boolean
  level: Level | null
  score: number | null
  problem: SensorProblem | null
  baselineId: number | null
  duty: Duty
  indicators: IndicatorGrade[]
}

type GradeRow = [
  number,
  number,
  number,
  number | null,
  number,
  Level | null,
  number | null,
  SensorProblem | null,
  number | null,
  Buffer,
]

function selectGrades(workspace: Workspace, clause: string, ...values: unknown[]): StoredGrade[] {
  return workspace
    .sql<GradeRow>(`SELECT grades.* FROM ${clause}`)
    .raw()
    .all(...values)
    .map(
      ([
        sensorId,
        number,
        measurementId,
        time,
        judged,
        level,
        score,
        problem,
        baselineId,
        blob,
      ]) => {
        const { duty, indicators } = unpacked(workspace, blob)
        return {
          sensorId,
          number,
          measurementId,
          time,
          isJudged: judged === 1,
          level,
          score,
          problem,
          baselineId,
          duty,
          indicators,
        }
      },
    )
}

export const gradesOfMeasurements = (workspace: Workspace, ids: number[]) =>
  selectGrades(
    workspace,
    'json_each(?) CROSS JOIN grades ON measurement_id = value',
    JSON.stringify(ids),
  )

export const gradesNumbered = (workspace: Workspace, sensorId: number, numbers: number[]) =>
  selectGrades(
    workspace,
    'json_each(?) CROSS JOIN grades ON sensor_id = ? AND number = value',
    JSON.stringify(numbers),
    sensorId,
  )

/**
 * A sensor's readings of the running machine in a span of time. Of a long history it gives the
 * lowest and the highest score in each of about `buckets` stretches, and the last.
 */
export function gradesOverTime(
  workspace: Workspace,
  sensorId: number,
  { from = -Infinity, to = Infinity, buckets }: { from?: number; to?: number; buckets: number },
) {
  const rows = workspace
    .sql<[number, number | null]>(
      `SELECT number, score FROM grades WHERE sensor_id = @sensorId AND number > 0 AND judged
       AND coalesce(time BETWEEN @from AND @to, @isWhole) ORDER BY number`,
    )
    .raw()
    .all({ sensorId, from, to, isWhole: Number(from === -Infinity && to === Infinity) })
  const width = Math.ceil(rows.length / buckets)
  const numbers = new Set<number>()
  for (let first = 0; first < rows.length; first += width) {
    const byScore = rows.slice(first, first + width).sort((a, b) => (a[1] ?? 0) - (b[1] ?? 0))
    numbers.add(byScore[0][0]).add(byScore.at(-1)![0])
  }
  if (rows.length > 0) numbers.add(rows.at(-1)![0])
  const grades = gradesNumbered(
    workspace,
    sensorId,
    [...numbers].sort((a, b) => a - b),
  )
  return { grades, count: rows.length }
}

export const gradesOfSensor = (workspace: Workspace, sensorId: number) =>
  selectGrades(workspace, 'grades WHERE sensor_id = ?', sensorId)
