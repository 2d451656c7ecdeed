import { alarmsBetween } from '../../history/alarms.ts'
import { listEvents } from '../../history/events.ts'
import { gapsBetween } from '../../history/gaps.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover, Log } from '../../reports/content.ts'

/** Whatever happened after the period is left out, such as an alarm's end. */
export function logOf(workspace: Workspace, assetId: number, period: Cover['period']): Log {
  const span = { from: period.from ?? undefined, to: period.to ?? undefined }
  const isLater = (time: number | null | undefined) => (time ?? 0) > (period.to ?? Infinity)
  return {
    events: listEvents(workspace, assetId).filter(
      ({ time }) => time >= (period.from ?? time) && !isLater(time),
    ),
    alarms: alarmsBetween(workspace, assetId, span)
      .map((alarm) => ({
        ...alarm,
        ...(isLater(alarm.endedAt) && { endedAt: null, ending: null }),
        ...(isLater(alarm.acknowledged?.at) && { acknowledged: null }),
      }))
      .reverse(),
    gaps: gapsBetween(workspace, assetId, span)
      .map((gap) => (isLater(gap.until) ? { ...gap, until: null } : gap))
      .reverse(),
  }
}
