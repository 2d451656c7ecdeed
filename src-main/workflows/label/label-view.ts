import { readDigest } from '../../history/digests.ts'
import { undoableChange } from '../../history/labels.ts'
import { recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { levelMemberships, levelOf, type Clustering } from '../../learning/clustering/clustering.ts'
import { pointsOf, type PointColumns } from '../../vocabulary.ts'
import { distinctStates } from '../distinct.ts'
import { placeEvents } from '../plant/events.ts'
import { missesRepair, newerMeasurements } from './find-levels.ts'
import { baselinesOf, surveyAsset, type Survey, type Surveyed } from '../survey.ts'
import { timeAxis, type TimeAxis } from '../time-axis.ts'

const MOST_AMBIGUOUS = 25

/** A measurement whose strongest membership is above this is not in doubt. */
const CLEAR_MEMBERSHIP = 0.75

const rounded = (value: number | undefined) =>
  value === undefined ? null : Number(value.toPrecision(5))

/** Everything that the Label view shows. */
export function labelSheet(workspace: Workspace, survey: Survey) {
  const { asset, sensors, measurements, clustering } = survey
  const scores = new Map(clustering?.scores)
  const axis = timeAxis(measurements)
  return {
    simulated: asset.simulated,
    sensors,
    axis: { kind: axis.kind, title: axis.title },
    events: placeEvents(survey.events, measurements, axis),
    columns: columnsOf(survey, scores, axis),
    clustering: clustering && describeClustering(clustering, survey),
    /** Ids of measurements that nobody has checked, the most ambiguous first. */
    ambiguous: clustering ? ambiguousIn(measurements, scores, clustering) : [],
    undo: undoableChange(workspace, asset.id)?.description ?? null,
  }
}

export type LabelSheet = ReturnType<typeof labelSheet>

/** The same with an object for each measurement, which suits the command line. */
export function labelView(workspace: Workspace, assetId: number) {
  const survey = surveyAsset(workspace, assetId)
  const { columns, ...sheet } = labelSheet(workspace, survey)
  const { clustering, measurements } = survey
  const points = pointsOf(columns).map((point, at) =>
    Object.assign(point, {
      file: measurements[at].file,
      /** For each level. */
      memberships:
        clustering && point.score !== null ? levelMemberships(point.score, clustering) : null,
    }),
  )
  return { ...sheet, points }
}

export const stopsOf = ({ measurements }: Survey) =>
  measurements.filter(({ stopped }) => stopped).map(({ id }) => id)

/** The ids that the screens last showed as stops, which spares a survey of a long history. */
export function shownStops(workspace: Workspace, assetId: number): number[] {
  const kept = readDigest(workspace, assetId, 'stops')
  return kept ? JSON.parse(kept.content) : stopsOf(surveyAsset(workspace, assetId))
}

function stateOf(measurement: Surveyed) {
  const { spaced, level, levelOrigin, condition, excluded, stopped, waveforms } = measurement
  const zone = measurement.severity?.zone ?? null
  const flawed = waveforms.some(({ flaw }) => flaw)
  const pictureOnly = waveforms.length === 0
  return { spaced, level, levelOrigin, condition, excluded, stopped, zone, flawed, pictureOnly }
}

function columnsOf(
  { measurements, sensors }: Survey,
  scores: Map<number, number>,
  axis: TimeAxis,
): PointColumns<ReturnType<typeof stateOf>> {
  return {
    ...distinctStates(measurements, stateOf),
    id: measurements.map(({ id }) => id),
    time: measurements.map(({ time }) => time),
    x: axis.kind === 'date' ? null : axis.positions,
    score: measurements.map(({ id }) => rounded(scores.get(id))),
    rms: sensors.map(({ name }) => measurements.map((one) => rounded(recordOf(one, name)?.rms))),
  }
}

function ambiguousIn(
  measurements: Surveyed[],
  scores: Map<number, number>,
  clustering: Clustering,
) {
  return measurements
    .filter(
      ({ id, levelOrigin, excluded }) =>
        !excluded && levelOrigin === 'clustering' && scores.has(id),
    )
    .map(({ id }) => ({
      id,
      strongest: Math.max(...levelMemberships(scores.get(id)!, clustering)),
    }))
    .filter(({ strongest }) => strongest < CLEAR_MEMBERSHIP)
    .sort((a, b) => a.strongest - b.strongest)
    .slice(0, MOST_AMBIGUOUS)
    .map(({ id }) => id)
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
    /** One for each stretch between repairs. */
    baselines: baselinesOf(clustering),
    /** What `levelMemberships` needs. */
    scale: { method, centres: clustering.centres, boundaries },
    missesRepair: missesRepair(survey),
    /** Measurements of the running machine that came in after the clustering. */
    newer: newerMeasurements(survey).length,
  }
}
