import { listSensors } from '../../history/assets.ts'
import { listFrames, type FrameSummary } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { chooseSettings, unfitReason } from '../../learning/features/settings.ts'
import type { ViewSet } from '../../learning/features/view-parts.ts'
import type { Camera, ModelSensor, WaveformSensor } from '../../learning/model-card.ts'
import { groupedClasses } from '../../learning/training/dataset.ts'
import type { TrainingOptions } from '../../learning/training/outcome.ts'
import { UserError } from '../../user-error.ts'
import { methodOf } from '../../vocabulary.ts'
import { activeDetectorDigest } from '../detector/detectors.ts'
import type { Survey, Surveyed } from '../survey.ts'

export type Wanted = Pick<TrainingOptions, 'target' | 'method' | 'preset' | 'sensors'>

/** A camera that saw less of what is labelled is used only by name: it would seldom be there. */
const LEAST_FRAMED_SHARE = 0.25

const quoted = (names: string[]) => names.map((name) => `"${name}"`).join(', ')

/** The sensors to learn from, cameras last, and the ids of the measurements that a camera saw. */
export function modelSensors(
  workspace: Workspace,
  survey: Survey,
  labelled: Surveyed[],
  wanted: Wanted,
  frames = listFrames(workspace, survey.asset.id),
): { sensors: ModelSensor[]; framed: Set<number> } {
  const names = wanted.sensors && knownNames(workspace, survey, wanted.sensors)
  const isWanted = (name: string) => names?.includes(name) ?? true
  const byCamera = usableFrames(frames, labelled).filter(([{ sensor }]) => isWanted(sensor))
  const hasWaveforms = labelled.some(({ waveforms }) => waveforms.length > 0)
  const least = names || !hasWaveforms ? 1 : LEAST_FRAMED_SHARE * labelled.length
  let seen = byCamera.filter(({ length }) => length >= least)
  if (wanted.preset && wanted.method === 'mvda' && seen.length > 0) {
    if (names || !hasWaveforms) throw noFramesAsPublished()
    seen = []
  }
  const cameras = seen.map(([{ sensor: name, radiometric }]): Camera => ({
    name,
    kind: 'thermal',
    unit: radiometric ? '°C' : 'unknown',
    settings: { detector: activeDetectorDigest(workspace), radiometric },
  }))
  const views = viewsFor(labelled, { ...wanted, frames: cameras.length > 0 })
  const listening = survey.sensors.filter(({ name }) => isWanted(name))
  const sensors = [...waveformSensors(listening, labelled, { ...wanted, views }), ...cameras]

  const unusable = (names ?? survey.sensors.map(({ name }) => name)).filter(
    (name) => !sensors.some((sensor) => sensor.name === name),
  )
  if (sensors.length === 0 || (names && unusable.length > 0)) {
    throw new UserError(
      `The labelled measurements hold no usable record from ${quoted(unusable) || 'a vibration, sound or thermal sensor'}.`,
      'A record needs 256 samples or more, and must not be flat or clipped. A frame must show a scene.',
    )
  }
  return { sensors, framed: new Set(seen.flat().map(({ measurementId }) => measurementId)) }
}

/** The names as the asset spells them. */
function knownNames(workspace: Workspace, { asset }: Survey, given: string[]): string[] {
  const known = listSensors(workspace, asset.id)
    .filter(({ kind }) => ['vibration', 'sound', 'thermal'].includes(kind))
    .map(({ name }) => name)
  return given.map((name) => {
    const found = known.find((other) => other.toLowerCase() === name.toLowerCase())
    if (found) return found
    throw new UserError(
      `"${asset.name}" has no vibration, sound or thermal sensor named "${name}".`,
      `Choose from: ${known.join(', ')}.`,
    )
  })
}

/** For each camera, its labelled frames that show a scene: temperatures or pictures, whichever are more. */
function usableFrames(all: FrameSummary[], labelled: Surveyed[]) {
  const ids = new Set(labelled.map(({ id }) => id))
  const frames = all.filter(({ measurementId, flaw }) => !flaw && ids.has(measurementId))
  return [...Map.groupBy(frames, ({ sensor }) => sensor).values()].map((own): FrameSummary[] => {
    const radiometric = own.filter((frame) => frame.radiometric)
    return 2 * radiometric.length >= own.length
      ? radiometric
      : own.filter((frame) => !frame.radiometric)
  })
}

const noFramesAsPublished = () =>
  new UserError(
    'As published, the mvda method learns from waveforms only, and not from a camera.',
    'Choose the joint method, or leave the published recipe out.',
  )

/** Fault orders are worked out only where groups can show whether they carry over. */
function viewsFor(labelled: Surveyed[], wanted: Wanted & { frames: boolean }): ViewSet | undefined {
  const method = methodOf(wanted)
  if (method === 'joint' && wanted.target === 'condition' && !wanted.preset) return 'spectra'
  if (method !== 'mvda') return undefined
  if (wanted.preset) return 'published'
  const conditions = labelled.map(({ condition, group }) => ({ label: condition, group }))
  return wanted.target === 'condition' && groupedClasses(conditions).size > 0 ? 'orders' : 'spectra'
}

function waveformSensors(
  wanted: Survey['sensors'],
  labelled: Surveyed[],
  purpose: Parameters<typeof chooseSettings>[2],
): WaveformSensor[] {
  const records = labelled.flatMap(({ waveforms }) => waveforms.filter(({ flaw }) => !flaw))
  const bySensor = Map.groupBy(records, ({ sensor }) => sensor)
  const live = wanted.filter(({ name }) => bySensor.has(name))
  const settings = chooseSettings(
    live.map(({ name }) => bySensor.get(name)!),
    labelled.length,
    purpose,
  )
  return live
    .map(
      ({ name, kind, unit }, at) =>
        ({ name, kind, unit, settings: settings[at] }) as WaveformSensor,
    )
    .filter(({ name, settings }) => bySensor.get(name)!.some((one) => !unfitReason(one, settings)))
}
