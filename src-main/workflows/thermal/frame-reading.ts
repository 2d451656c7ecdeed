import type { SensorReading } from '../../health/reading.ts'
import type { FrameRow } from '../../history/health/readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { examineFrame } from './rise.ts'
import { sceneLoader } from './scenes.ts'

/** Turns stored frames into what the engine reads. */
export function frameReader(workspace: Workspace) {
  const loadScene = sceneLoader(workspace)
  return (frame: FrameRow): Partial<SensorReading> => ({
    indicators: frame.maxC === null ? {} : { temperature: frame.maxC },
    flaw: frame.flaw,
    inspect() {
      const { rise, alone } = examineFrame(workspace, loadScene, frame.id)
      const isTrusted = rise !== null && rise.note === null
      const place = rise?.place?.name ?? null
      const warming = isTrusted ? { riseK: rise.riseK!, place, frameId: frame.id } : null
      const found = { findings: [], impactRate: null, warming, note: alone?.note ?? null }
      return alone ? { ...found, picture: alone.inspection } : found
    },
  })
}
