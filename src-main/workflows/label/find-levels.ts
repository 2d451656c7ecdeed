import type { Sensor } from '../../history/assets.ts'
import { recordOf } from '../../history/measurements.ts'
import { risesOverBaseline } from '../../learning/clustering/baseline.ts'
import {
  levelOf,
  type Baseline,
  type Boundaries,
  type Clustering,
  type Observation,
  type Period,
} from '../../learning/clustering/clustering.ts'
import { plainScale } from '../../learning/clustering/plain.ts'
import { CLEAR_RISE, riseScale } from '../../learning/clustering/rise-scale.ts'
import { median } from '../../signal/statistics.ts'
import { UserError } from '../../user-error.ts'
import { ZONE_LEVELS, type ClusterMethod, type Level } from '../../vocabulary.ts'
import { gradingSensors, sensorNamed, usableSensors } from '../sensors.ts'
import { within, type Survey, type Surveyed } from '../survey.ts'

export interface ClusterOptions {
  assetId: number
  method: ClusterMethod
  /** By default `plain` uses the first vibration sensor, and `baseline` all of them. */
  sensor?: string
  /** The known-good period. Null goes back to the start; left out, the last pick stands. */
  baseline?: Period | null
}

/** Clusters an asset's history, against the baselines of its survey. It stores nothing. */
export function findLevels(
  survey: Survey,
  { method, sensor }: Pick<ClusterOptions, 'method' | 'sensor'>,
): Clustering {
  const candidates = sensor ? [sensorNamed(survey, sensor)] : gradingSensors(survey)
  const sensors = method === 'plain' ? candidates.slice(0, 1) : candidates
  const lives = survey.lives
    .map(({ start, end, picked }) => ({
      picked,
      series: survey.measurements
        .slice(start, end)
        .filter(({ stopped, excluded, waveforms }) => !stopped && !excluded && waveforms.length > 0)
        .map((measurement) => observe(measurement, sensors, survey)),
    }))
    .filter(({ series }) => series.some(({ rms }) => Object.keys(rms).length > 0))
  if (lives.length === 0) {
    throw new UserError(
      `"${survey.asset.name}" has no usable vibration or sound record of the running machine.`,
      'Import measurements that are not flat, clipped, excluded or taken at a stop.',
    )
  }
  const common = {
    method,
    sensors: sensors.map(({ name }) => name),
    named: Boolean(sensor),
    dragged: null,
    restarts: restartsOf(survey),
  }
  if (method === 'plain') {
    const series = lives.flatMap((life) => life.series)
    const scores = wholeRms(series, sensors[0], survey)
    const scale = plainScale(scores.map(([, score]) => score))
    // The picks are kept, since they also decide which measurements are stops.
    const picks = lives.flatMap(({ picked }) => (picked ? { ...picked, picked: true } : []))
    return { ...common, ...scale, ...periods(picks), unit: sensors[0].unit, knocks: [], scores }
  }

  const scored = lives.map(({ series, picked }) => scoreLife(series, picked, survey))
  // The first wear that was seen sets the scale, so what follows a repair moves no earlier level.
  const worn = scored.find(({ scores }) => scores.some(([, score]) => score > CLEAR_RISE))
  const scale = riseScale((worn ?? scored[0]).scores.map(([, score]) => score))
  const clustering = {
    ...common,
    ...scale,
    ...periods(scored.map(({ baseline }) => baseline)),
    unit: null,
    knocks: scored.flatMap(({ knocks }) => knocks),
    scores: scored.flatMap(({ scores }) => scores),
  }
  const notes = [
    ...(scored.length > 1
      ? ['Each repair starts a new baseline. These notes are of the last.']
      : []),
    ...scored.at(-1)!.notes,
    ...scale.notes,
    ...isoNotes(clustering, survey),
  ]
  return { ...clustering, notes }
}

const periods = (all: Baseline[]) => ({ baseline: all.at(-1) ?? null, earlier: all.slice(0, -1) })

const restartsOf = ({ lives, measurements }: Survey) =>
  lives.flatMap(({ start, end }) => (start > 0 && start < end ? measurements[start].id : []))

/** A repair has been recorded, moved or removed since the clustering. */
export const missesRepair = (survey: Survey) =>
  survey.clustering?.method === 'baseline' &&
  `${survey.clustering.restarts ?? []}` !== `${restartsOf(survey)}`

function scoreLife(series: Observation[], picked: Period | null, survey: Survey) {
  const pickedIds = picked && new Set(within(survey.measurements, picked).map(({ id }) => id))
  const { rises, knocks, period, notes } = risesOverBaseline(series, pickedIds)
  const scores = series.flatMap(({ id }, at): Clustering['scores'] =>
    rises[at] === null ? [] : [[id, rises[at]]],
  )
  return { scores, knocks, notes, baseline: { ...period, picked: picked !== null } }
}

/** As published, RMS keeps each record's own mean. The sensor's standing offset is no vibration. */
function wholeRms(series: Observation[], { name }: Sensor, survey: Survey): Clustering['scores'] {
  const usable = new Set(series.filter(({ rms }) => name in rms).map(({ id }) => id))
  const records = survey.measurements
    .filter(({ id }) => usable.has(id))
    .map((measurement) => ({ ...recordOf(measurement, name)!, id: measurement.id }))
  const offset = median(records.map(({ mean }) => mean))
  return records.map(({ id, rms, mean }) => [id, Math.hypot(rms, mean - offset)])
}

function observe(measurement: Surveyed, sensors: Sensor[], survey: Survey): Observation {
  const { id, time, rpm, load } = measurement
  const seen: Observation = { id, time, rpm, load, rateHz: 0, rms: {}, clippedRms: {} }
  const usable = usableSensors(measurement, survey)
  for (const { sensor, rateHz, rms, flaw } of measurement.waveforms) {
    if (!sensors.some(({ name }) => name === sensor)) continue
    seen.rateHz = Math.max(seen.rateHz, rateHz)
    if (usable.includes(sensor)) seen.rms[sensor] = rms
    if (flaw === 'clipped') seen.clippedRms[sensor] = rms
  }
  return seen
}

function isoNotes(clustering: Clustering, survey: Survey): string[] {
  const levels = levelsBy(clustering.boundaries, clustering, survey)
  const scores = new Map(clustering.scores)
  const raised = survey.measurements.filter(
    ({ id }, at) =>
      scores.has(id) && levels[at] !== levelOf(scores.get(id)!, clustering.boundaries),
  )
  return raised.length > 0
    ? [`The ISO zone raised the level of ${raised.length} of the measurements.`]
    : []
}

/** For each measurement, its level under these boundaries. */
export function levelsBy(boundaries: Boundaries, clustering: Clustering, { measurements }: Survey) {
  const scores = new Map(clustering.scores)
  return measurements.map(({ id, severity }) => {
    const score = scores.get(id)
    if (score === undefined) return null
    const floor = severity && clustering.method === 'baseline' ? ZONE_LEVELS[severity.zone] : 0
    return Math.max(levelOf(score, boundaries), floor) as Level
  })
}

/** Measurements that came in after the clustering, which it could grade. */
export function newerMeasurements({ clustering, measurements }: Survey): Surveyed[] {
  const lastSeen = clustering?.scores.reduce((last, [id]) => Math.max(last, id), 0) ?? Infinity
  return measurements.filter(
    ({ id, level, stopped, excluded, waveforms }) =>
      id > lastSeen &&
      level === null &&
      !stopped &&
      !excluded &&
      waveforms.some(({ flaw }) => flaw !== 'flat'),
  )
}
