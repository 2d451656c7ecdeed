import { toBlob } from '../../history/blobs.ts'
import { hasPhotograph } from '../../history/frame-photographs.ts'
import { assetCorrections, loadFrame, loadRecordedFrame } from '../../history/frames.ts'
import { chosenBaseline } from '../../history/thermal-set-up.ts'
import { viewpointOf } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import { thermogramOf } from '../../signal/radiometry.ts'
import { boxStatistics, type Frame, type Thermogram, type TurnedBox } from '../../vocabulary.ts'
import { examineFrame } from './rise.ts'
import { sceneLoader } from './scenes.ts'

/** A picture as it crosses to the screens: in base 64, float32 °C or red, green and blue bytes. */
export function packThermogram(picture: Thermogram) {
  const { width, height } = picture
  const radiometric = 'celsius' in picture
  const pixels = toBlob(radiometric ? picture.celsius : picture.rgb).toString('base64')
  return { width, height, radiometric, pixels }
}

/** Null where the file gave finished temperatures, or none. */
export const conditionsOf = (frame: Frame) =>
  'scale' in frame && frame.scale.law === 'planck' ? frame.scale.conditions : null

/** Everything about one frame that the Thermal view shows. */
export function frameView(workspace: Workspace, frameId: number) {
  const load = sceneLoader(workspace)
  const { facts, picture, frame } = load(frameId)
  const { measurementId, sensor, file, flaw, rpm } = facts
  const recorded = loadRecordedFrame(workspace, frameId)
  return {
    frameId,
    measurementId,
    sensorId: facts.sensorId,
    sensor,
    file,
    flaw,
    rpm,
    load: facts.load,
    viewpoint: viewpointOf(workspace, facts.sensorId),
    hasPhotograph: hasPhotograph(workspace, frameId),
    time: facts.spaced ? null : facts.time,
    picture: packThermogram(picture),
    figures: 'celsius' in picture ? boxStatistics(picture.celsius, picture.width) : null,
    /** In force, and as the camera recorded them. */
    conditions: conditionsOf(frame),
    recorded: conditionsOf(recorded.frame),
    corrections: { asset: assetCorrections(workspace, facts.assetId), frame: recorded.corrections },
    chosenBaselineId: chosenBaseline(workspace, facts.sensorId) ?? null,
    ...examineFrame(workspace, load, frameId),
  }
}

/** The temperatures in each box, or null for each in a palette picture. */
export function measureBoxes(workspace: Workspace, frameId: number, boxes: TurnedBox[]) {
  const picture = thermogramOf(loadFrame(workspace, frameId))
  return boxes.map((box) =>
    'celsius' in picture ? boxStatistics(picture.celsius, picture.width, box) : null,
  )
}
