import { isUnwell } from '../../health/reading.ts'
import { readFeatures, thinnedWaveforms } from '../../history/feature-cache.ts'
import { recordOf } from '../../history/measurements.ts'
import { isFromClustering } from '../../history/labels.ts'
import type { Workspace } from '../../history/workspace.ts'
import { unfitReason } from '../../learning/features/settings.ts'
import { hasWaveforms, type WaveformSensor } from '../../learning/model-card.ts'
import type { Vibration } from '../../learning/running.ts'
import type { Task } from '../../learning/training/dataset.ts'
import { className } from '../../reports/wording.ts'
import { median, smallest } from '../../signal/statistics.ts'
import { UserError } from '../../user-error.ts'
import type { Target } from '../../vocabulary.ts'
import { gradingSensors, type Survey, type Surveyed } from '../survey.ts'
import { modelSensors, type Wanted } from './model-sensors.ts'
import { rotationsOf } from './questions.ts'
import { waveformKey } from './stored-features.ts'

/** Windows that two classes must each have, to be on both sides of a split and leave some over. */
const LEAST_WINDOWS = 5
const MOST_CLASSES = 100

export interface TrainingSet extends Task {
  /** In time order. */
  measurements: Surveyed[]
  running: Vibration
}

const isKnownGood = ({ level, levelOrigin, verdict }: Surveyed) =>
  level !== null && !isFromClustering(levelOrigin)
    ? level === 0
    : verdict?.isBaseline && verdict.grade === 0

/**
 * Each machine's measurements whose labels are fit to learn from. Closed cases name only faults, and
 * a model of those alone would find one in every machine, so the baseline is then the healthy class.
 */
export function labelledAmong(surveys: Survey[], target: Target): Surveyed[][] {
  const labelled = surveys.map((survey) => labelledIn(survey, target))
  const all = labelled.flat()
  if (target === 'level' || all.length === 0 || !all.every(({ condition }) => isUnwell(condition)))
    return labelled
  return surveys.map((survey) => {
    const measurements = survey.measurements.map((one) =>
      one.condition === null && isKnownGood(one) ? { ...one, condition: 'normal' } : one,
    )
    return labelledIn({ ...survey, measurements }, target)
  })
}

function labelledIn(survey: Survey, target: Target): Surveyed[] {
  const knocks = new Set(target === 'level' ? survey.clustering?.knocks : [])
  const isKnock = ({ id, levelOrigin }: Surveyed) => knocks.has(id) && isFromClustering(levelOrigin)
  return survey.measurements.filter(
    (measurement) =>
      measurement[target] !== null &&
      !measurement.excluded &&
      !measurement.stopped &&
      !isKnock(measurement),
  )
}

/** Whether most of the labels came from clustering. */
export const isClustered = ({ target, measurements }: TrainingSet) =>
  target === 'level' &&
  measurements.filter(({ levelOrigin }) => isFromClustering(levelOrigin)).length >
    measurements.length / 2

/** What there is to learn from, or an explanation of why it is not enough. */
export function trainingSet(workspace: Workspace, survey: Survey, wanted: Wanted): TrainingSet {
  const { target } = wanted
  const [labelled] = labelledAmong([survey], target)
  if (labelled.length === 0) {
    throw new UserError(
      `No measurement of "${survey.asset.name}" has a ${target} yet.`,
      target === 'level'
        ? 'Label them first: clustering does it in one step.'
        : 'Set conditions in the Label view, or import them in a manifest’s "condition" column.',
    )
  }
  const { sensors, framed } = modelSensors(workspace, survey, labelled, wanted)
  const listening = sensors.filter(hasWaveforms)
  const windowsOf = (one: Surveyed) =>
    Math.max(windowsIn(one, listening), Number(framed.has(one.id)))
  const isLost = lostCheck(workspace, survey.asset.id, listening)
  const measurements = labelled.filter((one) => windowsOf(one) > 0 && !isLost(one))
  const byClass = Map.groupBy(measurements, (measurement) => measurement[target]!)
  const classes = [...byClass.keys()].sort()
  const lost = labelled.filter(isLost)
  if (byClass.size < 2 && lost.some((one) => !byClass.has(one[target]!))) {
    throw new UserError(
      `Thinning has deleted the samples of ${lost.length} of the ${labelled.length} labelled measurements, and no two ${target}s are left to tell apart.`,
      'Record more, or restore a backup from before the thinning. Labelled measurements are never thinned, so label them first.',
    )
  }
  checkClasses(target, byClass, windowsOf)
  return { target, classes, sensors, measurements, running: quietestRunning(byClass, survey) }
}

/** Says whether a measurement was thinned out before these sensors' features were worked out. */
function lostCheck(workspace: Workspace, assetId: number, sensors: WaveformSensor[]) {
  const thinned = thinnedWaveforms(workspace, assetId)
  const rotationOf = rotationsOf(workspace, assetId)
  return (measurement: Surveyed) =>
    sensors.some((sensor) => {
      const record = recordOf(measurement, sensor.name)
      if (!record || record.flaw || !thinned.has(record.id)) return false
      const key = waveformKey(record, sensor, rotationOf(sensor, measurement.rpm))
      return !readFeatures(workspace, record.id, key)
    })
}

export function windowsIn(measurement: Surveyed, sensors: WaveformSensor[]): number {
  const counts = sensors.map(({ name, settings }) => {
    const record = recordOf(measurement, name)
    if (!record || record.flaw || unfitReason(record, settings)) return 0
    return Math.max(1, Math.floor(record.sampleCount / record.rateHz / settings.windowSeconds))
  })
  return Math.max(0, ...counts)
}

export function checkClasses(
  target: Target,
  byClass: Map<number | string, Surveyed[]>,
  windowsOf: (measurement: Surveyed) => number,
) {
  const tally = [...byClass].map(([name, members]) => `${className(name)}: ${members.length}`)
  if (byClass.size === 1) {
    throw new UserError(
      `Every labelled measurement has the same ${target} (${tally}), so there is only one class and no difference to learn.`,
      `Train once there are measurements of a second ${target}.`,
    )
  }
  if (byClass.size > MOST_CLASSES) {
    throw new UserError(
      `There are ${byClass.size} different conditions, and a model can learn ${MOST_CLASSES}.`,
      'Give measurements of the same kind the same condition.',
    )
  }
  const ample = [...byClass.values()].filter(
    (members) => members.reduce((sum, one) => sum + windowsOf(one), 0) >= LEAST_WINDOWS,
  )
  if (ample.length < 2) {
    throw new UserError(
      `There are too few labelled measurements to both learn from and test on (${tally.join(', ') || 'none still has its records'}).`,
      `Label at least ${LEAST_WINDOWS} in each of two classes; long records count for more than one.`,
    )
  }
}

/** Each sensor's median in its quietest class, so that no class is ever mistaken for a stop. */
export function quietestRunning(byClass: Map<unknown, Surveyed[]>, survey: Survey): Vibration {
  const classes = [...byClass.values()]
  const quietest = (name: string) =>
    smallest(
      classes
        .map((members) =>
          members.flatMap(({ waveforms }) =>
            waveforms.filter(({ sensor, flaw }) => sensor === name && !flaw).map(({ rms }) => rms),
          ),
        )
        .filter((values) => values.length > 0)
        .map(median),
    )
  const speeds = classes.flat().flatMap(({ rpm }) => (rpm ? [rpm] : []))
  const levels = gradingSensors(survey).map(({ name }) => [name, quietest(name)] as const)
  return {
    rpm: speeds.length > 0 ? median(speeds) : null,
    rms: Object.fromEntries(levels.filter(([, rms]) => Number.isFinite(rms))),
  }
}
