import type { SurveyScale, Viewpoint } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export function viewpointOf(workspace: Workspace, sensorId: number): Viewpoint {
  const row = workspace
    .sql<{ scale: SurveyScale | null; handHeld: number }>(
      'SELECT scale, hand_held AS handHeld FROM viewpoints WHERE sensor_id = ?',
    )
    .get(sensorId)
  return { scale: row?.scale ?? null, isHandHeld: row?.handHeld === 1 }
}

/** Stating what already holds writes nothing, so that no history is graded again for it. */
export function storeViewpoint(workspace: Workspace, sensorId: number, given: Partial<Viewpoint>) {
  const held = viewpointOf(workspace, sensorId)
  const { scale = held.scale, isHandHeld = held.isHandHeld } = given
  if (scale === held.scale && isHandHeld === held.isHandHeld) return
  workspace.sql('REPLACE INTO viewpoints VALUES (?, ?, ?)').run(sensorId, scale, Number(isHandHeld))
}
