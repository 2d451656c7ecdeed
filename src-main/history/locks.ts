import { UserError } from '../user-error.ts'
import { getAsset } from './assets.ts'
import { lockFile } from './file-lock.ts'
import { lockPath } from './folders.ts'
import type { Workspace } from './workspace.ts'

/** Short work, such as a deletion, is waited for. */
const WAIT_MS = 1000

/** For work that adds to an asset, and relies on what it holds. Any number may go on together. */
export function shareAsset(workspace: Workspace, assetId: number): Disposable {
  const lock = lockFile(lockPath(workspace.folder, `asset-${assetId}`), 'shared', WAIT_MS)
  if (lock) return lock
  throw new UserError(
    `What "${getAsset(workspace, assetId).name}" holds is being changed by other work.`,
    'Wait for that to end, and try again.',
  )
}

/** For work that takes from an asset or rewrites it. `refusal` is such as "It cannot be deleted". */
export function lockAsset(workspace: Workspace, assetId: number, refusal: string): Disposable {
  const lock = lockFile(lockPath(workspace.folder, `asset-${assetId}`), 'alone', WAIT_MS)
  if (lock) return lock
  const { name } = getAsset(workspace, assetId)
  throw new UserError(
    `${refusal} while "${name}" is recording or connected, or other work on it is going on.`,
    'Stop that or let it end, in whichever window or command it was started.',
  )
}

/** Only one process records an asset. */
export function lockRecording(workspace: Workspace, assetId: number): Disposable {
  using locks = new DisposableStack()
  locks.use(shareAsset(workspace, assetId))
  if (locks.use(lockFile(lockPath(workspace.folder, `recording-${assetId}`), 'alone'))) {
    return locks.move()
  }
  throw new UserError(
    `"${getAsset(workspace, assetId).name}" is already being recorded by another Millwright window or command.`,
    'Stop that recording first.',
  )
}
