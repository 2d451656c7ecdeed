import { getAsset } from '../../history/assets.ts'
import { assetCorrections, corrected, figuresOf, listFrames } from '../../history/frames.ts'
import { loadRecordedFrame, storeFigures } from '../../history/frames.ts'
import { forgetAssessmentsOfFrame, storeAssetCorrections } from '../../history/thermal-set-up.ts'
import { storeFrameCorrections } from '../../history/thermal-set-up.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import type { Corrections, Frame } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { conditionsOf } from './frame-view.ts'

/** Replaces one frame's own corrections. */
export function correctFrame(workspace: Workspace, frameId: number, corrections: Corrections) {
  workspace.transaction(() => {
    const { frame, assetId } = loadRecordedFrame(workspace, frameId)
    const inForce = { ...assetCorrections(workspace, assetId), ...corrections }
    if (Object.keys(corrections).length > 0) checkEffect([kindOf(frame)], inForce)
    storeFrameCorrections(workspace, frameId, corrections)
    storeFigures(workspace, frameId, correctedFigures(frame, inForce))
    forgetAssessmentsOfFrame(workspace, frameId)
  })
}

/** Replaces the corrections for all of an asset's frames, also those to come. All change or none. */
export function correctAsset(
  { workspace, progress }: TaskContext,
  { assetId, corrections }: { assetId: number; corrections: Corrections },
) {
  getAsset(workspace, assetId)
  const radiometric = () => listFrames(workspace, assetId).filter((frame) => frame.radiometric)
  const kinds = new Set<Kind>()
  function workOut(frameId: number) {
    const { frame, corrections: own } = loadRecordedFrame(workspace, frameId)
    kinds.add(kindOf(frame))
    return correctedFigures(frame, { ...corrections, ...own })
  }
  // The pixels are read before the lock is taken, so that monitoring can go on storing.
  const figures = new Map(
    radiometric().map(({ id }, at, { length }) => {
      progress({ stage: 'Correcting temperatures', share: at / length })
      return [id, workOut(id)]
    }),
  )
  if (Object.keys(corrections).length > 0) checkEffect([...kinds], corrections)
  return workspace.transaction(() => {
    storeAssetCorrections(workspace, assetId, corrections)
    const frames = radiometric()
    for (const { id } of frames) {
      storeFigures(workspace, id, figures.get(id) ?? workOut(id))
      forgetAssessmentsOfFrame(workspace, id)
    }
    return { frames: frames.length }
  })
}

type Kind = ReturnType<typeof kindOf>

const kindOf = (frame: Frame) =>
  'rgb' in frame ? 'palette' : conditionsOf(frame) ? 'calibrated' : 'finished'

/** A correction that would change nothing is refused, so that nobody believes it was made. */
function checkEffect(kinds: Kind[], corrections: Corrections): void {
  if (kinds.includes('calibrated')) return
  if (!kinds.includes('finished')) {
    throw new UserError('There are no temperatures to correct.', 'Import radiometric frames.')
  }
  const { cameraEmissivity, emissivity, reflectedC, ...others } = corrections
  const isWhole = [cameraEmissivity, emissivity, reflectedC].every((value) => value !== undefined)
  if (isWhole && Object.keys(others).length === 0) return
  throw new UserError(
    'This camera gave finished temperatures, without its settings or its calibration for air and distance.',
    'State three things only: the emissivity that the camera was set to, the surface’s emissivity, and the reflected temperature.',
  )
}

function correctedFigures(frame: Frame, corrections: Corrections) {
  const figures = figuresOf(corrected(frame, corrections))
  if (figures.maxC !== null || figuresOf(frame).maxC === null) return figures
  throw new UserError(
    'With these values, the reflection and the air would outshine everything that the camera saw.',
    'Check the emissivity, the reflected temperature and the distance.',
  )
}
