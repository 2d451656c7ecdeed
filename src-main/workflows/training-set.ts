import { recordOf } from '../history/measurements.ts'
import { chooseSettings, unfitReason } from '../learning/features/settings.ts'
import type { ViewSet } from '../learning/features/view-parts.ts'
import type { ModelSensor } from '../learning/model-card.ts'
import type { Vibration } from '../learning/running.ts'
import { median, smallest } from '../learning/statistics.ts'
import { groupedClasses, type Task } from '../learning/training/dataset.ts'
import type { TrainingOptions } from '../learning/training/outcome.ts'
import { className } from '../reports/wording.ts'
import { UserError } from '../user-error.ts'
import { methodOf, type Target } from '../vocabulary.ts'
import { gradingSensors, sensorNamed } from './sensors.ts'
import type { Survey, Surveyed } from './survey.ts'

/** Windows that two classes must each have, to be on both sides of a split and leave some over. */
const LEAST_WINDOWS = 5
const MOST_CLASSES = 100

export interface TrainingSet extends Task {
  /** In time order. */
  measurements: Surveyed[]
  running: Vibration
}

type Wanted = Pick<TrainingOptions, 'target' | 'method' | 'preset' | 'sensors'>

/** What there is to learn from, or an explanation of why it is not enough. */
export function trainingSet(survey: Survey, wanted: Wanted): TrainingSet {
  const { target } = wanted
  const knocks = new Set(target === 'level' ? survey.clustering?.knocks : [])
  const isKnock = ({ id, levelOrigin }: Surveyed) => knocks.has(id) && levelOrigin === 'clustering'
  const labelled = survey.measurements.filter(
    (measurement) =>
      measurement[target] !== null &&
      !measurement.excluded &&
      !measurement.stopped &&
      !isKnock(measurement),
  )
  if (labelled.length === 0) {
    throw new UserError(
      `No measurement of "${survey.asset.name}" has a ${target} yet.`,
      target === 'level'
        ? 'Label them first: clustering does it in one step.'
        : 'Set conditions in the Label view, or import them in a manifest’s "condition" column.',
    )
  }
  const sensors = modelSensors(survey, labelled, wanted)
  const measurements = labelled.filter((measurement) => windowsIn(measurement, sensors) > 0)
  const byClass = Map.groupBy(measurements, (measurement) => measurement[target]!)
  const classes = [...byClass.keys()].sort()
  checkClasses(target, byClass, sensors)
  return { target, classes, sensors, measurements, running: quietestRunning(byClass, survey) }
}

/** Fault orders are worked out only where groups can show whether they carry over. */
function viewsFor(labelled: Surveyed[], wanted: Wanted): ViewSet | undefined {
  const method = methodOf(wanted)
  if (method === 'joint' && wanted.target === 'condition' && !wanted.preset) return 'spectra'
  if (method !== 'mvda') return undefined
  if (wanted.preset) return 'published'
  const conditions = labelled.map(({ condition, group }) => ({ label: condition, group }))
  return wanted.target === 'condition' && groupedClasses(conditions).size > 0 ? 'orders' : 'spectra'
}

function modelSensors(survey: Survey, labelled: Surveyed[], options: Wanted): ModelSensor[] {
  const { sensors: names, target } = options
  const wanted = names
    ? [...new Set(names.map((name) => sensorNamed(survey, name)))]
    : survey.sensors
  const records = labelled.flatMap(({ waveforms }) => waveforms.filter(({ flaw }) => !flaw))
  const bySensor = Map.groupBy(records, ({ sensor }) => sensor)
  const live = wanted.filter(({ name }) => bySensor.has(name))
  const settings = chooseSettings(
    live.map(({ name }) => bySensor.get(name)!),
    labelled.length,
    { target, views: viewsFor(labelled, options) },
  )
  const sensors = live
    .map(
      ({ name, kind, unit }, at) => ({ name, kind, unit, settings: settings[at] }) as ModelSensor,
    )
    .filter(({ name, settings }) => bySensor.get(name)!.some((one) => !unfitReason(one, settings)))
  if (sensors.length > 0 && (!names || sensors.length === wanted.length)) return sensors
  const unusable = wanted.filter(({ name }) => !sensors.some((sensor) => sensor.name === name))
  throw new UserError(
    `The labelled measurements hold no usable record from ${unusable.map(({ name }) => `"${name}"`).join(', ') || 'a vibration or sound sensor'}.`,
    'A record needs 256 samples or more, and must not be flat or clipped.',
  )
}

function windowsIn(measurement: Surveyed, sensors: ModelSensor[]): number {
  const counts = sensors.map(({ name, settings }) => {
    const record = recordOf(measurement, name)
    if (!record || record.flaw || unfitReason(record, settings)) return 0
    return Math.max(1, Math.floor(record.sampleCount / record.rateHz / settings.windowSeconds))
  })
  return Math.max(...counts)
}

function checkClasses(
  target: Target,
  byClass: Map<number | string, Surveyed[]>,
  sensors: ModelSensor[],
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
    (members) => members.reduce((sum, one) => sum + windowsIn(one, sensors), 0) >= LEAST_WINDOWS,
  )
  if (ample.length < 2) {
    throw new UserError(
      `There are too few labelled measurements to both learn from and test on (${tally.join(', ')}).`,
      `Label at least ${LEAST_WINDOWS} in each of two classes; long records count for more than one.`,
    )
  }
}

/** Each sensor's median in its quietest class, so that no class is ever mistaken for a stop. */
function quietestRunning(byClass: Map<unknown, Surveyed[]>, survey: Survey): Vibration {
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
