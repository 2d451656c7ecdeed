import type { Sensor } from '../../history/assets.ts'
import { nextMoves } from '../../history/labels.ts'
import { listOtherReadings, recordOf, type OtherReadings } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import {
  baselinesOf,
  levelMemberships,
  levelOf,
  type Clustering,
} from '../../learning/clustering/clustering.ts'
import { pointsOf, unitFactor, type PointColumns } from '../../vocabulary.ts'
import { distinctStates } from '../distinct.ts'
import { placeEvents } from '../plant/events.ts'
import { surveyAsset, type Survey, type Surveyed } from '../survey.ts'
import { timeAxis, type TimeAxis } from '../time-axis.ts'
import { isOutdatedClustering, newerMeasurements } from './find-levels.ts'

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
    columns: columnsOf(survey, scores, axis, listOtherReadings(workspace, asset.id)),
    clustering: clustering && describeClustering(workspace, clustering, survey),
    /** Ids of measurements that nobody has checked, the most ambiguous first. */
    ambiguous: clustering ? ambiguousIn(measurements, scores, clustering) : [],
    ...nextMoves(workspace, asset.id),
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

function stateOf(measurement: Surveyed, hasOthers: boolean) {
  const { spaced, level, levelOrigin, condition, excluded, stopped, waveforms } = measurement
  const zone = measurement.severity?.zone ?? null
  const flawed = waveforms.some(({ flaw }) => flaw)
  const pictureOnly = waveforms.length === 0 && !hasOthers
  return { spaced, level, levelOrigin, condition, excluded, stopped, zone, flawed, pictureOnly }
}

function columnsOf(
  { measurements, sensors }: Survey,
  scores: Map<number, number>,
  axis: TimeAxis,
  others: Map<number, OtherReadings>,
): PointColumns<ReturnType<typeof stateOf>> {
  function rmsOf(measurement: Surveyed, { name, unit }: Sensor): number | undefined {
    const { values = [], spectra = [] } = others.get(measurement.id) ?? {}
    const given = [...spectra, ...values.map((one) => ({ ...one, rms: one.value }))]
    const other = given.find((one) => one.sensor === name && unitFactor(one.unit, unit))
    return recordOf(measurement, name)?.rms ?? (other && other.rms * unitFactor(other.unit, unit)!)
  }
  return {
    ...distinctStates(measurements, (one) => stateOf(one, others.has(one.id))),
    id: measurements.map(({ id }) => id),
    time: measurements.map(({ time }) => time),
    x: axis.kind === 'date' ? null : axis.positions,
    score: measurements.map(({ id }) => rounded(scores.get(id))),
    rms: sensors.map((sensor) => measurements.map((one) => rounded(rmsOf(one, sensor)))),
  }
}

function ambiguousIn(
  measurements: Surveyed[],
  scores: Map<number, number>,
  clustering: Clustering,
) {
  return measurements
    .filter(
      // One that an absolute limit has raised is in no doubt.
      ({ id, level, levelOrigin, excluded }) =>
        !excluded &&
        levelOrigin === 'clustering' &&
        scores.has(id) &&
        level === levelOf(scores.get(id)!, clustering.boundaries),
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

function describeClustering(workspace: Workspace, clustering: Clustering, survey: Survey) {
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
    /** The engine's scores have changed since, so clustering again would give other levels. */
    isOutdated: isOutdatedClustering(workspace, survey),
    /** Measurements of the running machine that came in after the clustering. */
    newer: newerMeasurements(survey).length,
  }
}
