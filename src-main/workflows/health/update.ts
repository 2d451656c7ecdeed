import { withTwins } from '../../history/health/lent-baselines.ts'
import { isOutdated, outdatedAssets } from '../../history/health/summaries.ts'
import { writeLog } from '../../history/log.ts'
import { countUnassessed } from '../../history/unassessed.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import type { TaskContext } from '../jobs/job.ts'
import { gradeAsset } from './grade-asset.ts'
import { gradeMany } from './grade-many.ts'

/** A model catches up on this many measurements in a few seconds. More wait to be asked for. */
const MOST_ASSESSED = 3000

const awaitsModel = (workspace: Workspace, assetId: number) => {
  const waiting = countUnassessed(workspace, assetId)
  return waiting > 0 && waiting <= MOST_ASSESSED
}

/** Twins settle what they lend before any has its verdict, or a case could open on half of it. */
const PASSES = [
  { lendsOnly: true, stage: 'Grading the readings', from: 0, to: 0.9 },
  { lendsOnly: false, stage: 'Comparing twins', from: 0.9, to: 1 },
]

/** Brings the verdicts of these assets and their twins up to date, or those of every asset. */
export async function updateHealth(context: TaskContext, { assetIds }: { assetIds?: number[] }) {
  const { workspace } = context
  const wanted = assetIds && new Set(withTwins(workspace, assetIds))
  for (const { lendsOnly, stage, from, to } of PASSES) {
    const outdated = outdatedAssets(workspace).filter((id) => wanted?.has(id) ?? true)
    for (const assetId of outdated) await assessNewer(workspace, assetId)
    const onShare = (share: number) =>
      context.progress({ stage, share: from + (to - from) * share })
    await gradeMany(workspace, outdated, { onShare, lendsOnly })
  }
}

/** Where the model cannot answer, the verdict says that it plays no part. */
async function assessNewer(workspace: Workspace, assetId: number) {
  if (!awaitsModel(workspace, assetId)) return
  await import('../assess/assess.ts')
    .then(({ catchUp }) => catchUp({ workspace, progress() {} }, assetId))
    .catch((error) => writeLog(workspace.folder, `Assessing: ${toFailure(error).reason}`))
}

/** Starting a job takes longer than this, and no screen is held up by it. */
const QUICK_MS = 40

/** Whether it could be done here and now. What is left, a job carries on with. */
export function updateQuickly(workspace: Workspace, assetIds: number[]): boolean {
  const deadline = performance.now() + QUICK_MS
  const related = withTwins(workspace, assetIds)
  const isCurrent = (assetId: number) => !isOutdated(workspace, assetId)
  if (related.every(isCurrent)) return true
  for (const { lendsOnly } of PASSES) {
    for (const assetId of related) {
      if (isCurrent(assetId)) continue
      if (performance.now() > deadline || awaitsModel(workspace, assetId)) return false
      try {
        gradeAsset(workspace, assetId, { deadline, lendsOnly })
      } catch {
        return false
      }
    }
  }
  return related.every(isCurrent)
}
