import type { Frame } from '../vocabulary.ts'
import { damagedReading, digestOfBytes } from './damage.ts'
import type { Workspace } from './workspace.ts'

/** Does nothing where the frame came without one, or has one stored. */
export function storePhotograph(workspace: Workspace, frameId: number, { photograph }: Frame) {
  if (!photograph) return
  workspace
    .sql('INSERT OR IGNORE INTO frame_photographs VALUES (?, ?, ?)')
    .run(frameId, digestOfBytes(photograph), Buffer.from(photograph))
}

export const hasPhotograph = (workspace: Workspace, frameId: number) =>
  workspace.sql('SELECT 1 FROM frame_photographs WHERE frame_id = ?').get(frameId) !== undefined

/** The JPEG that the camera took with the frame, if it took one. */
export function loadPhotograph(workspace: Workspace, frameId: number): Buffer | null {
  const row = workspace
    .sql<{ digest: Buffer; jpeg: Buffer }>('SELECT * FROM frame_photographs WHERE frame_id = ?')
    .get(frameId)
  if (row?.digest.equals(digestOfBytes(row.jpeg)) === false) {
    throw damagedReading(workspace, 'frames', frameId)
  }
  return row?.jpeg ?? null
}
