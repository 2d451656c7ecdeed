import { listFrames, type FrameSummary } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'

export interface Camera {
  name: string
  /** In time order, and at least one. */
  shots: { frame: FrameSummary; of: Graded }[]
}

/** Each camera with its frames in `history` that show a scene and are not excluded. */
export function camerasOf(workspace: Workspace, history: GradedHistory): Camera[] {
  const sound = listFrames(workspace, history.asset.id).filter(({ flaw }) => !flaw)
  const byMeasurement = Map.groupBy(sound, ({ measurementId }) => measurementId)
  const shots = history.measurements
    .filter(({ excluded }) => !excluded)
    .flatMap((of) => (byMeasurement.get(of.id) ?? []).map((frame) => ({ frame, of })))
  return [...Map.groupBy(shots, ({ frame }) => frame.sensor)].map(([name, own]) => ({
    name,
    shots: own,
  }))
}
