import { createHash } from 'node:crypto'
import type { DetectorFiles } from '../learning/detector/layout.ts'
import { parseDetectorTraining } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

/** What a detector was last trained on. */
export interface DetectorTraining {
  time: number
  /** Null for the workspace's corrected frames. */
  folder: string | null
  pictures: number
  boxes: number
}

export const detectorDigest = ({ proposer, head }: DetectorFiles) =>
  createHash('sha256').update(proposer).update(head).digest('hex')

/** Null while the shipped detector is in use. */
export function activeDetector(workspace: Workspace) {
  const row = workspace
    .sql<{ digest: string; training: string }>(
      'SELECT digest, training FROM detectors WHERE active',
    )
    .get()
  return row ? { digest: row.digest, training: parseDetectorTraining(row.training) } : null
}

export function storedDetector(workspace: Workspace, digest: string): DetectorFiles | undefined {
  return workspace
    .sql<DetectorFiles>('SELECT proposer, head FROM detectors WHERE digest = ?')
    .get(digest)
}

export function activateDetector(
  workspace: Workspace,
  files: DetectorFiles,
  training: DetectorTraining,
): void {
  workspace.transaction(() => {
    deactivateDetector(workspace)
    workspace
      .sql('UPDATE detectors SET active = 1, training = ? WHERE digest = ?')
      .run(JSON.stringify(training), insert(workspace, files))
  })
}

/** Goes back to the shipped one, and drops those that no model needs. */
export function deactivateDetector(workspace: Workspace): void {
  workspace.transaction(() => {
    workspace.sql('DELETE FROM detectors WHERE NOT pinned').run()
    workspace.sql('UPDATE detectors SET active = 0 WHERE active').run()
  })
}

export function storePinned(workspace: Workspace, files: DetectorFiles): void {
  workspace.transaction(() =>
    workspace
      .sql('UPDATE detectors SET pinned = 1 WHERE digest = ? AND NOT pinned')
      .run(insert(workspace, files)),
  )
}

function insert(workspace: Workspace, files: DetectorFiles): string {
  const digest = detectorDigest(files)
  workspace
    .sql('INSERT OR IGNORE INTO detectors (digest, proposer, head) VALUES (?, ?, ?)')
    .run(digest, files.proposer, files.head)
  return digest
}
