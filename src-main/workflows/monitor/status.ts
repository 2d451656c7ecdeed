import { openAlarms } from '../../history/alarms.ts'
import { diskSpace, recentGrowth } from '../../history/disk.ts'
import { gapsBetween } from '../../history/gaps.ts'
import { monitoringSetUp } from '../../history/monitoring.ts'
import type { Workspace } from '../../history/workspace.ts'
import { bringsRecords } from '../../vocabulary.ts'
import { storedSummary } from '../health/stored.ts'
import { latestExamination } from './examination.ts'
import type { Monitor } from './monitor.ts'
import type { Session } from './session.ts'

const DAY_SECONDS = 86_400

/** Where an asset's monitoring stands. It reads no history. */
export function monitoringStatus(workspace: Workspace, monitor: Monitor, assetId: number) {
  const session = monitor.sessions.get(assetId)
  session?.noteLook()
  const { unmeasured } = storedSummary(workspace, assetId).summary
  const latest = latestExamination(workspace, assetId)
  return {
    connection: session ? connectionOf(session) : null,
    /** What was found before a repair calls for no action now. */
    examination: unmeasured && !latest?.stopped ? null : latest,
    alarms: openAlarms(workspace, assetId),
    lastGap: gapsBetween(workspace, assetId, { most: 1 }).at(0) ?? null,
    disk: diskOutlook(
      workspace,
      assetId,
      monitor.recording().map(({ asset }) => asset.id),
    ),
  }
}

function connectionOf(session: Session) {
  return {
    recording: session.state.scheduled,
    stored: session.intake.stored(),
    secondsToNext: session.schedule.secondsToNext(),
    sources: session.sources.map(({ status }) => status),
    openGaps: [...session.gaps.open.values()],
    unpublished: session.lastRecorded()?.unpublished ?? null,
  }
}

/** `daysLeft` is for this asset together with the others that are recording, with no thinning. */
function diskOutlook(workspace: Workspace, assetId: number, recording: number[] = []) {
  const { used, reusable, free } = diskSpace(workspace)
  const reserve = 1e6 * monitoringSetUp(workspace, assetId).reserveMegabytes
  const bytesPerDay = [...new Set([assetId, ...recording])]
    .map((id) => dailyBytes(workspace, id))
    .reduce((sum, one) => sum + one)
  const room = Math.max(0, free - reserve) + reusable
  return {
    usedBytes: used,
    freeBytes: free + reusable,
    bytesPerDay,
    daysLeft: bytesPerDay > 0 ? room / bytesPerDay : null,
  }
}

function dailyBytes(workspace: Workspace, assetId: number): number {
  const { sources, intervalSeconds, recordSeconds } = monitoringSetUp(workspace, assetId)
  const { bytes, seconds } = recentGrowth(workspace, assetId)
  const apart = sources.some(bringsRecords) ? seconds : Math.max(intervalSeconds, recordSeconds)
  return bytes && apart ? (bytes * DAY_SECONDS) / apart : 0
}
