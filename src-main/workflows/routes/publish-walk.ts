import { activeAlarms } from '../../history/alarms.ts'
import { monitoringSetUp } from '../../history/monitoring.ts'
import { getWalk, walkPoints } from '../../history/routes/walks.ts'
import type { Workspace } from '../../history/workspace.ts'
import { latestExamination } from '../monitor/examination.ts'
import { createPublishing } from '../monitor/publishing.ts'

/** Tells the brokers that its assets are set up to publish to what a walk has found. */
export async function publishWalk(workspace: Workspace, walkId: number) {
  const { startedAt } = getWalk(workspace, walkId)
  const read = walkPoints(workspace, walkId).filter(({ measurementId }) => measurementId !== null)
  const assetIds = [...new Set(read.map(({ assetId }) => assetId))]
  await Promise.all(
    assetIds
      .filter((assetId) => monitoringSetUp(workspace, assetId).publish)
      .map(async (assetId) => {
        const publishing = createPublishing(workspace, assetId)
        const raised = activeAlarms(workspace, assetId).filter((one) => one.raisedAt >= startedAt)
        await publishing.publish(raised, latestExamination(workspace, assetId) ?? undefined)
        await publishing.stop()
      }),
  )
}
