import { z } from 'zod'
import { loadPhotograph } from '../history/frame-photographs.ts'
import { chooseBaseline } from '../workflows/thermal/baseline.ts'
import { correctFrame, stateAir } from '../workflows/thermal/correct.ts'
import { frameView, measureBoxes } from '../workflows/thermal/frame-view.ts'
import { changeRegion, nameRegion, removeRegion } from '../workflows/thermal/named-regions.ts'
import { thermalTimeline, type Timeline } from '../workflows/thermal/trend.ts'
import { currentView, isShort } from './long-history.ts'
import { procedure } from './procedure.ts'
import { id, name, ofAsset, positive } from './schemas.ts'

const between = (least: number, most: number, unit = '') => {
  const message = `must be from ${least} to ${most}${unit}`
  return z.number().min(least, message).max(most, message)
}

const ofFrame = z.object({ frameId: id })
const ofCamera = ofAsset.extend({ camera: name.optional() })
const box = z.object({ x: z.number(), y: z.number(), width: positive(1e5), height: positive(1e5) })

export const airC = between(-60, 100, ' °C')
const likeGroup = name.nullable().optional()

const share = between(0.01, 1)
const corrections = z
  .object({
    emissivity: share,
    cameraEmissivity: share,
    windowTransmission: between(0.01, 1, ' (1% to 100%)'),
    reflectedC: between(-100, 1500, ' °C'),
    airC,
    distanceM: between(0, 1000, ' m'),
    humidity: between(0, 1, ' (0% to 100%)'),
  })
  .partial()
  // A key that is present but undefined would hide the recorded value.
  .transform((given): typeof given => JSON.parse(JSON.stringify(given)))

export const thermal = {
  timeline: procedure(ofCamera, async (context, input) => {
    if (isShort(context, input.assetId)) return thermalTimeline(context.workspace, input)
    const kept = currentView<Timeline>(context, input.assetId, 'timeline')
    const isWanted = kept && (input.camera ?? kept.camera) === kept.camera
    return isWanted ? kept : context.jobs.run('thermalTimeline', input)
  }),

  trend: procedure(ofCamera, ({ jobs }, input) => jobs.run('thermalTrend', input)),

  frame: procedure(ofFrame, ({ workspace }, { frameId }) => frameView(workspace, frameId)),

  measure: procedure(ofFrame.extend({ boxes: z.array(box).max(1000) }), ({ workspace }, input) =>
    measureBoxes(workspace, input.frameId, input.boxes),
  ),

  nameRegion: procedure(
    ofFrame.extend({
      name,
      box,
      ambient: z.boolean().optional(),
      likeGroup,
      redraws: z.boolean().optional(),
    }),
    ({ workspace }, region) => nameRegion(workspace, region),
  ),

  /** A null group makes it a part on its own. */
  changeRegion: procedure(
    z.object({ regionId: id, ambient: z.boolean().optional(), likeGroup }),
    ({ workspace }, { regionId, ...role }) => changeRegion(workspace, regionId, role),
  ),

  /** The visible-light picture that came with the frame, as an address for an image. */
  photograph: procedure(ofFrame, ({ workspace }, { frameId }) => {
    const jpeg = loadPhotograph(workspace, frameId)
    return jpeg && `data:image/jpeg;base64,${jpeg.toString('base64')}`
  }),

  stateAir: procedure(ofFrame.extend({ airC: airC.nullable() }), ({ workspace }, input) =>
    stateAir(workspace, input.frameId, input.airC),
  ),

  removeRegion: procedure(z.object({ regionId: id }), ({ workspace }, { regionId }) =>
    removeRegion(workspace, regionId),
  ),

  chooseBaseline: procedure(ofFrame.extend({ chosen: z.boolean() }), ({ workspace }, input) =>
    chooseBaseline(workspace, input.frameId, input.chosen),
  ),

  correctFrame: procedure(ofFrame.extend({ corrections }), ({ workspace }, input) =>
    correctFrame(workspace, input.frameId, input.corrections),
  ),

  correctAsset: procedure(
    ofAsset.extend({ corrections, fromFrameId: id.optional() }),
    ({ jobs }, input) => jobs.run('thermalCorrection', input),
  ),
}
