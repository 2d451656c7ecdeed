import { dropCheckpoints } from '../../history/health/checkpoints.ts'
import {
  isOutdated,
  outdatedAssets,
  progressOf,
  revise,
  storeSummary,
} from '../../history/health/summaries.ts'
import { writeLog } from '../../history/log.ts'
import { countUnassessed } from '../../history/unassessed.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { gradeAsset } from './grade-asset.ts'
import { withoutVerdict } from './stored.ts'

/** A model catches up on this many measurements in a few seconds. More wait to be asked for. */
const MOST_ASSESSED = 3000

const awaitsModel = (workspace: Workspace, assetId: number) => {
  const waiting = countUnassessed(workspace, assetId)
  return waiting > 0 && waiting <= MOST_ASSESSED
}

/** Brings the verdicts of these assets up to date, or those of every asset. */
export async function updateHealth(context: TaskContext, { assetIds }: { assetIds?: number[] }) {
  const { workspace } = context
  const wanted = assetIds && new Set(assetIds)
  const outdated = outdatedAssets(workspace).filter((id) => wanted?.has(id) ?? true)
  for (const [at, assetId] of outdated.entries()) {
    const onShare = (share: number) =>
      context.progress({ stage: 'Grading the readings', share: (at + share) / outdated.length })
    onShare(0)
    // It may have been deleted, or seen to by another process.
    if (!isOutdated(workspace, assetId)) continue
    await assessNewer(workspace, assetId)
    try {
      gradeAsset(workspace, assetId, { onShare })
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code) throw error
      giveUp(workspace, assetId, error)
    }
  }
}

/** Where the model cannot answer, the verdict says that it plays no part. */
async function assessNewer(workspace: Workspace, assetId: number) {
  if (!awaitsModel(workspace, assetId)) return
  await import('../assess/assess.ts')
    .then(({ catchUp }) => catchUp({ workspace, progress() {} }, assetId))
    .catch((error) => writeLog(workspace.folder, `Assessing: ${toFailure(error).reason}`))
}

/** One asset's trouble must not cost the others their verdicts. */
function giveUp(workspace: Workspace, assetId: number, error: unknown): void {
  const { reason, remedy } = toFailure(error)
  if (!remedy) writeLog(workspace.folder, `${(error as Error).stack}`)
  const content = withoutVerdict(`No verdict could be worked out. ${reason} ${remedy ?? ''}`)
  workspace.transaction(() => {
    if (!progressOf(workspace, assetId)) return
    dropCheckpoints(workspace, assetId, -Infinity)
    const revision = revise(workspace, assetId, { takeMark: true })
    storeSummary(workspace, assetId, 'health', { revision, content })
  })
}

/** Starting a job takes longer than this, and no screen is held up by it. */
const QUICK_MS = 40

/** Whether it could be done here and now. What is left, a job carries on with. */
export function updateQuickly(workspace: Workspace, assetIds: number[]): boolean {
  const deadline = performance.now() + QUICK_MS
  return assetIds.every((assetId) => {
    if (!isOutdated(workspace, assetId)) return true
    if (performance.now() > deadline || awaitsModel(workspace, assetId)) return false
    try {
      gradeAsset(workspace, assetId, { deadline })
    } catch {
      return false
    }
    return !isOutdated(workspace, assetId)
  })
}
