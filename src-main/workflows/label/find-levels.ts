import type { Boundaries } from '../../health/reading.ts'
import { listSensors, type Asset, type Sensor } from '../../history/assets.ts'
import { gradesOfSensor } from '../../history/health/grades.ts'
import { recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import {
  baselinesOf,
  levelOf,
  type BaselinePeriod,
  type Clustering,
  type Period,
} from '../../learning/clustering/clustering.ts'
import { plainScale } from '../../learning/clustering/plain.ts'
import { CLEAR_RISE, riseScale } from '../../learning/clustering/rise-scale.ts'
import { median } from '../../signal/statistics.ts'
import { UserError } from '../../user-error.ts'
import {
  INDICATOR_NAMES,
  indicatorUnit,
  type ClusterMethod,
  type Indicator,
  type Level,
  type Unit,
} from '../../vocabulary.ts'
import { gradingSensors, type Survey, type Surveyed } from '../survey.ts'

export interface ClusterOptions {
  assetId: number
  method: ClusterMethod
  /** By default `plain` uses the first vibration sensor, and `baseline` all of them. */
  sensor?: string
  /** The known-good period. Null goes back to the start; left out, the last pick stands. */
  baseline?: Period | null
}

type Scores = Clustering['scores']

/** Neighbours closer than this can vouch that a lone spike was a knock. */
const NEIGHBOUR_MS = 3_600_000

/** Clusters the health engine's scores, or with `plain` one sensor's RMS. It stores nothing. */
export function findLevels(
  workspace: Workspace,
  survey: Survey,
  { method, sensor: name }: Pick<ClusterOptions, 'method' | 'sensor'>,
): Clustering {
  const all = listSensors(workspace, survey.asset.id)
  const grading = gradingSensors(survey)
  const candidates = name
    ? [sensorNamed(survey.asset, all, name)]
    : grading.length > 0
      ? grading
      : all
  const sensors = method === 'plain' ? candidates.slice(0, 1) : candidates
  const common = {
    method,
    sensors: sensors.map((one) => one.name),
    named: Boolean(name),
    dragged: null,
  }
  const picks = baselinesOf(survey.clustering).filter(({ picked }) => picked)

  if (method === 'plain') {
    const { scores, unit } = plainScores(workspace, survey, sensors[0])
    if (scores.length === 0) throw nothingToCluster(survey)
    const scale = plainScale(scores.map(([, score]) => score))
    // The picks are kept, since the verdict rests on them.
    return { ...common, ...scale, ...periods(picks), unit, knocks: [], scores }
  }
  const { scores, knocks } = engineScores(workspace, survey, name ? sensors[0] : null)
  if (scores.length === 0) throw nothingToCluster(survey)
  const baselines = picks.length > 0 ? picks : learnedPeriod(survey)
  const scale = riseScale(scores.map(([, score]) => score))
  const clustering = { ...common, ...scale, ...periods(baselines), unit: null, knocks, scores }
  const levels = levelsBy(clustering.boundaries, clustering, survey)
  const scoreOf = new Map(scores)
  const raised = survey.measurements.filter(
    ({ id }, at) => scoreOf.has(id) && levels[at] !== levelOf(scoreOf.get(id)!, scale.boundaries),
  )
  const notes = [
    picks.length === 0 &&
      'The baseline is the first readings of the running machine. If it was not healthy then, pick a period when it was.',
    knocks.length > 0 &&
      `Lone spikes between normal measurements were read as knocks: ${knocks.length}.`,
    ...scale.notes,
    raised.length > 0 &&
      `An ISO zone or another absolute limit raised the level of ${raised.length} of the measurements.`,
  ]
  return { ...clustering, notes: notes.filter((note) => note !== false) }
}

export const periods = (all: BaselinePeriod[]) => ({
  baseline: all.at(-1) ?? null,
  earlier: all.slice(0, -1),
})

function sensorNamed(asset: Asset, sensors: Sensor[], name: string): Sensor {
  const sensor = sensors.find((other) => other.name.toLowerCase() === name.toLowerCase())
  if (sensor) return sensor
  throw new UserError(
    `"${asset.name}" has no sensor named "${name}".`,
    `Choose from: ${sensors.map((other) => other.name).join(', ')}.`,
  )
}

const nothingToCluster = ({ asset }: Survey) =>
  new UserError(
    `"${asset.name}" has no usable reading of the running machine.`,
    'Import measurements that are not flat, clipped, excluded or taken at a stop.',
  )

const counts = ({ stopped, excluded }: Surveyed) => !stopped && !excluded

function learnedPeriod({ measurements }: Survey): BaselinePeriod[] {
  // A sensor that shows nothing goes on learning after another has risen.
  const taken = measurements.filter(
    ({ verdict }) => verdict?.isBaseline && (verdict.score ?? 0) <= CLEAR_RISE,
  )
  return taken.length > 0 ? [{ fromId: taken[0].id, toId: taken.at(-1)!.id, picked: false }] : []
}

/** Each lone spike is lowered to its louder neighbour. The latest is never lone. */
function engineScores(workspace: Workspace, { measurements }: Survey, sensor: Sensor | null) {
  const own =
    sensor && new Map(gradesOfSensor(workspace, sensor.id).map((one) => [one.measurementId, one]))
  const scored = measurements.filter(counts).flatMap(({ id, time, verdict }) => {
    const score = (own ? own.get(id) : verdict)?.score ?? null
    return score === null ? [] : { id, time, score }
  })
  const knocks: number[] = []
  const scores: Scores = scored.map(({ id, score }, at) => {
    const [before, after] = [scored[at - 1], scored[at + 1]]
    const isClose = (after?.time ?? Infinity) - (before?.time ?? -Infinity) <= 2 * NEIGHBOUR_MS
    const around = isClose ? Math.max(before.score, after.score) : Infinity
    if (around > CLEAR_RISE || score <= CLEAR_RISE) return [id, score]
    knocks.push(id)
    return [id, around]
  })
  return { scores, knocks }
}

/** As published, RMS keeps each record's own mean. The sensor's standing offset is no vibration. */
function plainScores(workspace: Workspace, survey: Survey, sensor: Sensor | undefined) {
  const grades = sensor
    ? gradesOfSensor(workspace, sensor.id).filter(({ problem }) => !problem)
    : []
  const gradeOf = new Map(grades.map((grade) => [grade.measurementId, grade]))
  const usable = survey.measurements.filter((one) => counts(one) && gradeOf.has(one.id))
  if (!sensor || usable.length === 0) return { scores: [], unit: null }
  const records = usable.flatMap((one) => {
    const record = recordOf(one, sensor.name)
    return record && !record.flaw ? { ...record, id: one.id } : []
  })
  if (records.length > 0) {
    const offset = median(records.map(({ mean }) => mean))
    const scores: Scores = records.map(({ id, rms, mean }) => [id, Math.hypot(rms, mean - offset)])
    return { scores, unit: sensor.unit }
  }
  const valueOf = (id: number, name: Indicator) =>
    gradeOf.get(id)!.indicators.find(({ indicator }) => indicator === name)?.value
  const main = INDICATOR_NAMES.find((name) => valueOf(usable[0].id, name) !== undefined)!
  const scores = usable.flatMap(({ id }): Scores => {
    const value = valueOf(id, main)
    return value === undefined ? [] : [[id, value]]
  })
  return { scores, unit: indicatorUnit(main, sensor.unit) as Unit }
}

/** For each measurement, its level under these boundaries. */
export function levelsBy(boundaries: Boundaries, clustering: Clustering, { measurements }: Survey) {
  const scores = new Map(clustering.scores)
  const knocks = new Set(clustering.knocks)
  let floor = 0
  return measurements.map(({ id, verdict }) => {
    const score = scores.get(id)
    if (score === undefined) return null
    // A knock's own impacts say nothing of the machine.
    if (clustering.method === 'baseline' && !knocks.has(id)) floor = verdict?.limitLevel ?? 0
    return Math.max(levelOf(score, boundaries), floor) as Level
  })
}

/** Measurements that came in after the clustering, which it could grade. */
export function newerMeasurements({ clustering, measurements }: Survey): Surveyed[] {
  const lastSeen = clustering?.scores.reduce((last, [id]) => Math.max(last, id), 0) ?? Infinity
  return measurements.filter(
    (one) => one.id > lastSeen && one.level === null && counts(one) && one.verdict?.score != null,
  )
}

/** What a clustering's method and sensor give for the measurements as they now stand. */
export function scoresNow(
  workspace: Workspace,
  survey: Survey,
  { method, named, sensors }: Clustering,
): Pick<Clustering, 'scores' | 'knocks'> {
  const sensor = listSensors(workspace, survey.asset.id).find(({ name }) => name === sensors[0])
  if (method === 'plain') return { ...plainScores(workspace, survey, sensor), knocks: [] }
  return engineScores(workspace, survey, (named && sensor) || null)
}

/** Whether a change of baseline, set-up or maintenance has since moved a score to another level. */
export function isOutdatedClustering(workspace: Workspace, survey: Survey): boolean {
  const { clustering } = survey
  if (clustering?.method !== 'baseline') return false
  const { boundaries } = clustering
  const now = new Map(scoresNow(workspace, survey, clustering).scores)
  // The last may since have proved a knock.
  return clustering.scores
    .slice(0, -1)
    .some(([id, score]) => levelOf(now.get(id) ?? score, boundaries) !== levelOf(score, boundaries))
}
