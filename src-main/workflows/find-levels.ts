import type { Sensor } from '../history/assets.ts'
import { recordOf } from '../history/measurements.ts'
import { risesOverBaseline } from '../learning/clustering/baseline.ts'
import {
  levelOf,
  type Boundaries,
  type Clustering,
  type Observation,
  type Period,
} from '../learning/clustering/clustering.ts'
import { plainScale } from '../learning/clustering/plain.ts'
import { riseScale } from '../learning/clustering/rise-scale.ts'

import { median } from '../learning/statistics.ts'
import { UserError } from '../user-error.ts'
import { ZONE_LEVELS, type ClusterMethod, type Level } from '../vocabulary.ts'
import { gradingSensors, sensorNamed, usableSensors } from './sensors.ts'
import { pickedBaseline, within, type Survey, type Surveyed } from './survey.ts'

export interface ClusterOptions {
  assetId: number
  method: ClusterMethod
  /** By default `plain` uses the first vibration sensor, and `baseline` all of them. */
  sensor?: string
  /** The known-good period. Null goes back to the start; left out, the last pick stands. */
  baseline?: Period | null
}

/** Clusters an asset's history. It stores nothing. */
export function findLevels(
  survey: Survey,
  { method, sensor, baseline }: ClusterOptions,
): Clustering {
  const candidates = sensor ? [sensorNamed(survey, sensor)] : gradingSensors(survey)
  const sensors = method === 'plain' ? candidates.slice(0, 1) : candidates
  const series = survey.measurements
    .filter(({ stopped, excluded }) => !stopped && !excluded)
    .map((measurement) => observe(measurement, sensors, survey))
  if (!series.some(({ rms }) => Object.keys(rms).length > 0)) {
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
  }
  const picked = baseline === undefined ? pickedBaseline(survey.clustering) : baseline
  if (method === 'plain') {
    const scores = wholeRms(series, sensors[0], survey)
    const scale = plainScale(scores.map(([, score]) => score))
    // The pick is kept, since it also decides which measurements are stops.
    const kept = picked && { ...picked, picked: true }
    return { ...common, ...scale, unit: sensors[0].unit, baseline: kept, knocks: [], scores }
  }

  const pickedIds = picked && new Set(within(survey.measurements, picked).map(({ id }) => id))
  const { rises, knocks, period, notes } = risesOverBaseline(series, pickedIds)
  const scores = series.flatMap(({ id }, at): Clustering['scores'] =>
    rises[at] === null ? [] : [[id, rises[at]]],
  )
  const scale = riseScale(scores.map(([, score]) => score))
  const clustering = {
    ...common,
    ...scale,
    unit: null,
    knocks,
    scores,
    baseline: { ...period, picked: !!picked },
  }
  return { ...clustering, notes: [...notes, ...scale.notes, ...isoNotes(clustering, survey)] }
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
  const records = measurement.waveforms.filter(({ sensor }) =>
    sensors.some(({ name }) => name === sensor),
  )
  const usable = usableSensors(measurement, survey)
  const rmsOf = (some: typeof records) =>
    Object.fromEntries(some.map(({ sensor, rms }) => [sensor, rms]))
  return {
    ...{ id, time, rpm, load },
    rateHz: Math.max(0, ...records.map(({ rateHz }) => rateHz)),
    rms: rmsOf(records.filter(({ sensor }) => usable.includes(sensor))),
    clippedRms: rmsOf(records.filter(({ flaw }) => flaw === 'clipped')),
  }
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

/** Grades newer measurements against the baseline too, so that no verdict waits. It stores nothing. */
export function withNewerLevels(survey: Survey): Survey {
  const newer = new Set(newerMeasurements(survey))
  const { clustering: before, asset } = survey
  if (newer.size === 0 || before?.method !== 'baseline') return survey
  const sensor = before.named ? before.sensors[0] : undefined
  let clustering: Clustering
  try {
    clustering = findLevels(survey, { assetId: asset.id, method: 'baseline', sensor })
  } catch (error) {
    // Such as a baseline that has since been excluded. The verdict then says that there is no level.
    if (error instanceof UserError) return survey
    throw error
  }
  const levels = levelsBy(before.dragged ?? clustering.boundaries, clustering, survey)
  const measurements = survey.measurements.map((one, at): Surveyed =>
    newer.has(one) && levels[at] !== null
      ? { ...one, level: levels[at], levelOrigin: 'clustering' }
      : one,
  )
  return { ...survey, clustering, measurements }
}
