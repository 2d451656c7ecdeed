import { undoableChange } from '../history/labels.ts'
import { recordOf } from '../history/measurements.ts'
import type { Workspace } from '../history/workspace.ts'
import { levelMemberships, levelOf, type Clustering } from '../learning/clustering/clustering.ts'
import { newerMeasurements } from './find-levels.ts'
import { surveyAsset, type Survey } from './survey.ts'
import { timeAxis } from './time-axis.ts'

const MOST_AMBIGUOUS = 25

/** A measurement whose strongest membership is above this is not in doubt. */
const CLEAR_MEMBERSHIP = 0.75

const rounded = (value: number) => Number(value.toPrecision(5))

/** Everything that the Label view shows. */
export function labelView(workspace: Workspace, assetId: number) {
  const survey = surveyAsset(workspace, assetId)
  const { asset, sensors, measurements, clustering } = survey
  const scores = new Map(clustering?.scores)
  const { positions, ...axis } = timeAxis(measurements)
  const points = measurements.map((measurement, at) => {
    const { id, time, spaced, file, level, levelOrigin, condition, excluded, stopped } = measurement
    const score = scores.get(id) ?? null
    const records = sensors.map(({ name }) => recordOf(measurement, name))
    return {
      ...{ id, time, spaced, file, level, levelOrigin, condition, excluded, stopped },
      /** Its place along `axis`. */
      x: positions[at],
      zone: measurement.severity?.zone ?? null,
      /** For each of `sensors`, in its unit. */
      rms: records.map((record) => (record ? rounded(record.rms) : null)),
      flawed: records.some((record) => record?.flaw),
      /** What was clustered, in the clustering's unit. */
      score,
      /** For each level. */
      memberships:
        clustering && score !== null ? levelMemberships(score, clustering).map(rounded) : null,
    }
  })
  const ambiguous = points
    .filter(({ levelOrigin, excluded }) => !excluded && levelOrigin === 'clustering')
    .map(({ id, memberships }) => ({ id, strongest: Math.max(...(memberships ?? [1])) }))
    .filter(({ strongest }) => strongest < CLEAR_MEMBERSHIP)
    .sort((a, b) => a.strongest - b.strongest)
  return {
    simulated: asset.simulated,
    sensors,
    axis,
    points,
    clustering: clustering && describeClustering(clustering, survey),
    /** Ids of measurements that nobody has checked, the most ambiguous first. */
    ambiguous: ambiguous.slice(0, MOST_AMBIGUOUS).map(({ id }) => id),
    undo: undoableChange(workspace, assetId)?.description ?? null,
  }
}

function describeClustering(clustering: Clustering, survey: Survey) {
  const { method, sensors, unit, baseline, notes, dragged, scores, boundaries } = clustering
  const occupied = new Set<number>(scores.map(([, score]) => levelOf(score, boundaries)))
  return {
    ...{ method, sensors, unit, baseline, notes },
    /** For each level; null where no measurement's score has that level. */
    centres: clustering.centres.map((centre, level) =>
      method === 'plain' || occupied.has(level) ? centre : null,
    ),
    boundaries: dragged ?? boundaries,
    dragged: dragged !== null,
    /** Measurements of the running machine that came in after the clustering. */
    newer: newerMeasurements(survey).length,
  }
}
