import { z } from 'zod'
import { removeNamedRegion } from '../history/thermal-set-up.ts'
import { chooseBaseline } from '../workflows/thermal/baseline.ts'
import { correctFrame } from '../workflows/thermal/correct.ts'
import { frameView, measureBoxes } from '../workflows/thermal/frame-view.ts'
import { nameRegion } from '../workflows/thermal/named-regions.ts'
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

const share = between(0.01, 1)
const corrections = z
  .object({
    emissivity: share,
    cameraEmissivity: share,
    windowTransmission: between(0.01, 1, ' (1% to 100%)'),
    reflectedC: between(-100, 1500, ' °C'),
    airC: between(-60, 100, ' °C'),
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
    ofFrame.extend({ name, box, ambient: z.boolean().default(false) }),
    ({ workspace }, region) => nameRegion(workspace, region),
  ),

  removeRegion: procedure(z.object({ regionId: id }), ({ workspace }, { regionId }) =>
    removeNamedRegion(workspace, regionId),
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
