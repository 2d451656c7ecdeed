import { alarmsBetween } from '../../history/alarms.ts'
import { listEvents } from '../../history/events.ts'
import { gapsBetween } from '../../history/gaps.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover, Log } from '../../reports/content.ts'
import { withoutFolders } from '../../reports/wording.ts'
import type { Alarm } from '../../vocabulary.ts'

const isLater = (time: number | null | undefined, end: number | null) =>
  (time ?? 0) > (end ?? Infinity)

/** As it stood at `end`. Null is now. */
export const alarmAt = (alarm: Alarm, end: number | null): Alarm => ({
  ...alarm,
  ...(isLater(alarm.endedAt, end) && { endedAt: null, ending: null }),
  ...(isLater(alarm.acknowledged?.at, end) && { acknowledged: null }),
})

/** Whatever happened after the period is left out, such as an alarm's end. */
export function logOf(workspace: Workspace, assetId: number, { from, to }: Cover['period']): Log {
  const span = { from: from ?? undefined, to: to ?? undefined }
  return {
    events: listEvents(workspace, assetId).filter(
      ({ time }) => time >= (from ?? time) && !isLater(time, to),
    ),
    alarms: alarmsBetween(workspace, assetId, span)
      .map((alarm) => alarmAt(alarm, to))
      .reverse(),
    gaps: gapsBetween(workspace, assetId, span)
      .map((gap) => ({
        ...gap,
        source: withoutFolders(gap.source),
        reason: withoutFolders(gap.reason),
        until: isLater(gap.until, to) ? null : gap.until,
      }))
      .reverse(),
  }
}
