import type { Box } from '../vocabulary.ts'
import { parseBoxes } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

/** Null if the engineer has not corrected this frame. */
export function frameBoxes(workspace: Workspace, frameId: number): Box[] | null {
  const row = workspace
    .sql<{ boxes: string }>('SELECT boxes FROM frame_boxes WHERE frame_id = ?')
    .get(frameId)
  return row ? parseBoxes(row.boxes, frameId) : null
}

export function storeFrameBoxes(workspace: Workspace, frameId: number, boxes: Box[] | null): void {
  if (boxes === null) {
    workspace.sql('DELETE FROM frame_boxes WHERE frame_id = ?').run(frameId)
    return
  }
  workspace
    .sql('INSERT OR REPLACE INTO frame_boxes VALUES (?, ?)')
    .run(frameId, JSON.stringify(boxes))
}

export function correctedFrameIds(workspace: Workspace): number[] {
  return workspace
    .sql<{ id: number }>('SELECT frame_id AS id FROM frame_boxes ORDER BY frame_id')
    .all()
    .map(({ id }) => id)
}
