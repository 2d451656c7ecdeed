import { getAsset } from '../../history/assets.ts'
import { assetCorrections, corrected, figuresOf, listFrames } from '../../history/frames.ts'
import { loadRecordedFrame, storeFigures } from '../../history/frames.ts'
import { forgetAssessmentsOfFrame, storeAssetCorrections } from '../../history/thermal-set-up.ts'
import { storeFrameCorrections } from '../../history/thermal-set-up.ts'
import type { Workspace } from '../../history/workspace.ts'
import { counted } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { SURFACE_CORRECTIONS, type Corrections, type Frame } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { conditionsOf } from './frame-view.ts'

/** Replaces one frame's own corrections. */
export function correctFrame(workspace: Workspace, frameId: number, corrections: Corrections) {
  workspace.transaction(() => {
    const { frame, assetId } = loadRecordedFrame(workspace, frameId)
    const inForce = { ...assetCorrections(workspace, assetId), ...corrections }
    if (Object.keys(corrections).length > 0) checkEffect([kindOf(frame)], corrections, inForce)
    storeFrameCorrections(workspace, frameId, corrections)
    storeFigures(workspace, frameId, correctedFigures(frame, inForce))
    forgetAssessmentsOfFrame(workspace, frameId)
  })
}

/** Sets or takes back one frame's air temperature, and leaves its other corrections. */
export function stateAir(workspace: Workspace, frameId: number, airC: number | null): void {
  const { airC: held = null, ...others } = loadRecordedFrame(workspace, frameId).corrections
  if (held !== airC) correctFrame(workspace, frameId, airC === null ? others : { ...others, airC })
}

interface AssetRequest {
  assetId: number
  corrections: Corrections
  /** The frame on which they were worked out, whose own they replace. */
  fromFrameId?: number
}

/**
 * Replaces the corrections for all of an asset's frames, also those to come, in one transaction.
 * `notes` tell of each frame that they do not reach.
 */
export function correctAsset(
  { workspace, progress }: TaskContext,
  { assetId, corrections, fromFrameId }: AssetRequest,
) {
  getAsset(workspace, assetId)
  const radiometric = () => listFrames(workspace, assetId).filter((frame) => frame.radiometric)
  function workOut(frameId: number) {
    const { frame, corrections: stored } = loadRecordedFrame(workspace, frameId)
    const own = frameId === fromFrameId ? {} : stored
    const kind = kindOf(frame)
    const obstacle = obstacleTo(corrections, kind, own)
    return { kind, obstacle, figures: correctedFigures(frame, { ...corrections, ...own }) }
  }
  // The pixels are read before the lock is taken, so that monitoring can go on storing.
  const worked = new Map(
    radiometric().map(({ id }, at, { length }) => {
      progress({ stage: 'Correcting temperatures', share: at / length })
      return [id, workOut(id)]
    }),
  )
  const kinds = [...worked.values()].map(({ kind }) => kind)
  if (Object.keys(corrections).length > 0) checkEffect(kinds, corrections)
  return workspace.transaction(() => {
    storeAssetCorrections(workspace, assetId, corrections)
    const obstacles = listFrames(workspace, assetId).map(({ id, radiometric }) => {
      if (!radiometric) return obstacleTo(corrections, 'palette', {})
      const { figures, obstacle } = worked.get(id) ?? workOut(id)
      if (id === fromFrameId) storeFrameCorrections(workspace, id, {})
      storeFigures(workspace, id, figures)
      forgetAssessmentsOfFrame(workspace, id)
      return obstacle
    })
    const notes = Object.entries(OBSTACLES).flatMap(([obstacle, words]) => {
      const { length } = obstacles.filter((one) => one === obstacle)
      return length > 0 ? `This did not reach ${counted(length, 'frame')} ${words}` : []
    })
    return { frames: obstacles.filter((one) => one === null).length, notes }
  })
}

const OBSTACLES = {
  own: 'corrected singly. A frame’s own values go first until they are undone (--frame N --as-recorded).',
  unstated:
    'with finished temperatures. Those need the emissivity, the reflected temperature and the camera’s setting (--camera-emissivity).',
  palette: 'without temperatures.',
}

/** What keeps an asset's corrections, or their taking back, from one of its frames. */
function obstacleTo(corrections: Corrections, kind: Kind, own: Corrections) {
  const keys = Object.keys(corrections) as (keyof Corrections)[]
  if (keys.length === 0) return Object.keys(own).length > 0 ? 'own' : null
  if (kind === 'palette') return 'palette'
  const isOnlyAir = keys.every((key) => key === 'airC')
  if (kind === 'finished' && !isOnlyAir && !isWhole({ ...corrections, ...own })) return 'unstated'
  return keys.some((key) => key in own && own[key] !== corrections[key]) ? 'own' : null
}

const isWhole = (corrections: Corrections) => SURFACE_CORRECTIONS.every((key) => key in corrections)

type Kind = 'palette' | 'calibrated' | 'finished'

const kindOf = (frame: Frame): Kind =>
  'rgb' in frame ? 'palette' : conditionsOf(frame) ? 'calibrated' : 'finished'

/** A correction that would change nothing is refused, so that nobody believes it was made. */
function checkEffect(kinds: Kind[], corrections: Corrections, inForce = corrections): void {
  if (kinds.includes('calibrated')) return
  if (!kinds.includes('finished')) {
    throw new UserError('There are no temperatures to correct.', 'Import radiometric frames.')
  }
  const keys = Object.keys(corrections) as (keyof Corrections)[]
  // The air changes no finished temperature, but a survey holds them against it.
  const others = keys.filter((key) => key !== 'airC')
  if (others.length === 0) return
  if (isWhole(inForce) && others.every((key) => SURFACE_CORRECTIONS.includes(key))) return
  throw new UserError(
    'This camera gave finished temperatures, without its settings or its calibration for air and distance.',
    'Besides the air, state three things only: the emissivity that the camera was set to, the surface’s emissivity, and the reflected temperature.',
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
