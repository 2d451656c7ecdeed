import { listCameras } from './frame-history.ts'
import type { Workspace } from './workspace.ts'

/** For each camera, the ids of its unflawed frames with temperatures, by measurement id. */
export function radiometricFrames(workspace: Workspace, assetId: number): Map<number, number>[] {
  const frames = workspace.sql<[measurementId: number, frameId: number]>(
    'SELECT measurement_id, id FROM frames WHERE sensor_id = ? AND radiometric AND flaw IS NULL',
  )
  return listCameras(workspace, assetId).map(({ id }) => new Map(frames.raw().all(id)))
}
