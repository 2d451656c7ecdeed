import { getAsset, listSensors } from '../../history/assets.ts'
import { listFrames, type FrameSummary } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { hasWaveforms, isCamera, type ModelSensor } from '../../learning/model-card.ts'
import { screen } from '../../learning/screening.ts'
import { UserError } from '../../user-error.ts'
import { unitFactor } from '../../vocabulary.ts'
import { surveyAsset, type Survey, type Surveyed } from '../survey.ts'
import { modelSensors, type Wanted } from '../train/model-sensors.ts'
import {
  checkClasses,
  labelledAmong,
  quietestRunning,
  windowsIn,
  type TrainingSet,
} from '../train/training-set.ts'
import { differenceOf, namesake, readableSensors } from './likeness.ts'

/** One of the machines that share a model. */
export interface Member {
  survey: Survey
  /** Its own measurements, its own names and units for the sensors, and what a stop is for it. */
  set: TrainingSet
}

/** What like machines have to learn from together. The model works in the first one's units. */
export function poolMachines(workspace: Workspace, assetIds: number[], wanted: Wanted): Member[] {
  const { target } = wanted
  const own = readableSensors(workspace, assetIds[0], wanted.sensors)
  const [first, ...others] = assetIds.map((id) => getAsset(workspace, id))
  const differences = others.flatMap((other) => differenceOf(workspace, first, own, other) ?? [])
  if (differences.length > 0) {
    throw new UserError(
      differences.join(' '),
      'Share a model among machines that are measured alike, or use only the sensors that they have in common.',
    )
  }

  const surveys = assetIds.map((id) => surveyAsset(workspace, id))
  const labelled = labelledAmong(surveys, target)
  if (labelled.filter(({ length }) => length > 0).length < 2) {
    throw new UserError(
      `Fewer than two of these machines have measurements with a ${target}, so none can be held out to test the model.`,
      'Label a second machine. The rest need no labels.',
    )
  }
  const respelled = <Record extends { sensor: string }>(records: Record[]) =>
    records.flatMap((record) => {
      const twin = namesake(own, record.sensor)
      return twin ? [{ ...record, sensor: twin.name }] : []
    })
  // Each machine is a group, so that mvda works out the views that carry over to another.
  const pooled = labelled.flatMap((measurements, at) =>
    measurements.map((one) => ({ ...one, group: `${at}`, waveforms: respelled(one.waveforms) })),
  )
  const frames = assetIds.map((id) => listFrames(workspace, id))
  const { sensors, framed } = modelSensors(
    workspace,
    surveys[0],
    pooled,
    wanted,
    respelled(frames.flat()),
  )
  const listening = sensors.filter(hasWaveforms)
  const windowsOf = (one: Surveyed) =>
    Math.max(windowsIn(one, listening), Number(framed.has(one.id)))
  const usable = pooled.filter((one) => windowsOf(one) > 0)
  const byClass = (measurements: Surveyed[]) => Map.groupBy(measurements, (one) => one[target]!)
  checkClasses(target, byClass(usable), windowsOf)
  const classes = [...byClass(usable).keys()].sort()
  const usableIds = new Set(usable.map(({ id }) => id))

  return surveys.map((survey, at) => {
    const measurements = labelled[at].filter(({ id }) => usableIds.has(id))
    const ran = survey.measurements.filter(({ stopped }) => !stopped)
    const running = quietestRunning(byClass(measurements.length > 0 ? measurements : ran), survey)
    const set = { target, classes, measurements, running }
    const member = { survey, set: { ...set, sensors: asOwn(workspace, survey, sensors) } }
    checkReadable(member, frames[at])
    return member
  })
}

/** The model's sensors by one machine's names, each with the gain from that machine's unit. */
function asOwn(workspace: Workspace, { asset }: Survey, sensors: ModelSensor[]): ModelSensor[] {
  const theirs = listSensors(workspace, asset.id)
  return sensors.map((sensor) => {
    const { name, unit } = namesake(theirs, sensor.name)!
    if (isCamera(sensor) || unit === sensor.unit) return { ...sensor, name }
    const gain = unitFactor(unit, sensor.unit)!
    return { ...sensor, name, unit, settings: { ...sensor.settings, gain } }
  })
}

/** Refuses a machine that the model could never answer for, such as one that is sampled too slowly. */
function checkReadable({ survey, set }: Member, frames: FrameSummary[]): void {
  const framesOf = Map.groupBy(frames, ({ measurementId }) => measurementId)
  const screenOne = (one: Surveyed) => screen(set, { ...one, frames: framesOf.get(one.id) ?? [] })
  const running = survey.measurements.filter(({ stopped }) => !stopped)
  if (running.length === 0 || running.some((one) => screenOne(one).usable.includes(true))) return
  throw new UserError(
    `The model could read no measurement of "${survey.asset.name}". ${screenOne(running.at(-1)!).notes.join(' ')}`,
    'Measure it as the others are measured, or leave it out.',
  )
}
