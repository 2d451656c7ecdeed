import { findAsset, getAsset } from '../../history/assets.ts'
import { eraseAsset, getDeleted, hideAsset, unhideAsset } from '../../history/deleted-assets.ts'
import { lockAsset } from '../../history/locks.ts'
import { readMonitoring, writeMonitoring } from '../../history/monitoring.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { forgetPasswords } from '../monitor/set-up.ts'

/** Hides an asset and frees its name. Nothing that it holds is touched. */
export function deleteAsset(workspace: Workspace, assetId: number): void {
  using lock = lockAsset(workspace, getAsset(workspace, assetId).id, 'An asset cannot be deleted')
  workspace.transaction(() => {
    // Or the next start would take up a recording that was interrupted.
    if (readMonitoring(workspace, assetId, 'resume_from')) {
      writeMonitoring(workspace, assetId, 'resume_from', null)
    }
    hideAsset(workspace, assetId)
  })
}

/** Where another asset has taken its name meanwhile, it comes back with a number after it. */
export function undeleteAsset(workspace: Workspace, assetId: number) {
  return workspace.transaction(() => {
    const deleted = getDeleted(workspace, assetId)
    if (deleted.removing) {
      throw new UserError(
        `"${deleted.name}" has been partly removed for good, and cannot come back.`,
        'Finish removing it, or restore a backup.',
      )
    }
    let name = deleted.name
    for (let count = 2; findAsset(workspace, name); count++) {
      name = `${deleted.name.slice(0, 110)} (${count})`
    }
    unhideAsset(workspace, assetId, name)
    return getAsset(workspace, assetId)
  })
}

export function removeAsset({ workspace, progress }: TaskContext, input: { deletedId: number }) {
  forgetPasswords(workspace, getDeleted(workspace, input.deletedId).id)
  eraseAsset(workspace, input.deletedId, (share) => progress({ stage: 'Removing for good', share }))
}
