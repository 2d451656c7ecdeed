import { listEvents } from '../../history/events.ts'
import { cameraTimeline, listCameras } from '../../history/frame-history.ts'
import { timelineOf } from '../../history/health/timeline.ts'
import { listNamedRegions } from '../../history/thermal-set-up.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { placeEvents } from '../plant/events.ts'
import type { TaskContext } from '../jobs/job.ts'
import { timeAxis } from '../time-axis.ts'
import { examineFrame } from './rise.ts'
import { sceneLoader } from './scenes.ts'

/** About one for every three pixels of the plot. */
const MOST_POINTS = 240

export interface CameraRequest {
  assetId: number
  /** By default the asset's first camera. */
  camera?: string
}

function findCamera(workspace: Workspace, { assetId, camera }: CameraRequest) {
  const all = listCameras(workspace, assetId)
  const cameras = all.map(({ name }) => name)
  const found = all.find(({ name }) => !camera || name.toLowerCase() === camera.toLowerCase())
  if (found || !camera) return { cameras, found }
  throw new UserError(
    `The asset has no camera named "${camera}".`,
    cameras.length > 0 ? `It has ${cameras.join(', ')}.` : 'Import thermal frames first.',
  )
}

/** An undated frame that the verdict leaves aside is in no trend, and costs the others no date. */
function placedFrames(workspace: Workspace, assetId: number, sensorId: number | undefined) {
  const all = sensorId === undefined ? [] : cameraTimeline(workspace, sensorId)
  const dated = all.find(({ time }) => time !== null)
  const hasStrays = dated && !timelineOf(workspace, assetId).withUndated
  return all.map((frame) =>
    hasStrays && frame.time === null ? { ...frame, time: dated.time, maxC: null } : frame,
  )
}

/** One camera's frames in time order. It reads no pixels. */
export function thermalTimeline(workspace: Workspace, request: CameraRequest) {
  const { cameras, found } = findCamera(workspace, request)
  const frames = placedFrames(workspace, request.assetId, found?.id)
  const { positions, ...axis } = timeAxis(frames)
  const measured = frames.map(({ measurementId: id, time, spaced }) => ({ id, time, spaced }))
  const events = placeEvents(listEvents(workspace, request.assetId), measured, {
    ...axis,
    positions,
  })
  return {
    cameras,
    camera: found?.name ?? null,
    axis,
    positions,
    events,
    ids: frames.map(({ id }) => id),
  }
}

export type Timeline = ReturnType<typeof thermalTimeline>

export const timelineTask = ({ workspace }: TaskContext, request: CameraRequest) =>
  thermalTimeline(workspace, request)

/** Temperatures through time. Of a long history it takes the hottest frame of each stretch. */
export function thermalTrend({ workspace, progress }: TaskContext, request: CameraRequest) {
  const { found } = findCamera(workspace, request)
  const frames = placedFrames(workspace, request.assetId, found?.id)
  const { positions } = timeAxis(frames)
  const usable = frames.flatMap(({ id, time, spaced, maxC }, at) =>
    maxC === null ? [] : { frameId: id, time: spaced ? null : time, x: positions[at], maxC },
  )
  const stretches = Map.groupBy(usable, (_, at) => Math.floor((at * MOST_POINTS) / usable.length))
  const hottest = [...stretches.values()].map((stretch) =>
    stretch.reduce((kept, frame) => (frame.maxC > kept.maxC ? frame : kept)),
  )
  const shown = [...new Set([...hottest, ...usable.slice(-1)])]

  const load = sceneLoader(workspace)
  const named = found ? listNamedRegions(workspace, found.id) : []
  const points = shown.map((frame, at) => {
    progress({ stage: 'Following temperatures', share: at / shown.length })
    const { rise, regions } = examineFrame(workspace, load, frame.frameId)
    const readings = named.map(({ id }) => regions.find((region) => region.id === id))
    return {
      ...frame,
      ambientC: rise?.ambientC ?? null,
      riseK: rise?.riseK ?? null,
      level: rise?.level ?? null,
      /** For each of the trend's `regions`. */
      regions: readings.map((one) => ({
        maxC: one?.figures?.maxC ?? null,
        riseK: one?.riseK ?? null,
      })),
    }
  })
  const regions = named.map(({ name, ambient }) => ({ name, ambient }))
  return { regions, points, frames: usable.length }
}
