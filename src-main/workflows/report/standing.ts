import { openAlarms } from '../../history/alarms.ts'
import type { Asset } from '../../history/assets.ts'
import { listRepairs } from '../../history/events.ts'
import { listPhotographs } from '../../history/photographs.ts'
import type { Workspace } from '../../history/workspace.ts'
import { MOST_PHOTOGRAPHS } from '../../reports/cases-section.ts'
import type { Standing } from '../../reports/content.ts'
import { withoutFolders } from '../../reports/wording.ts'
import { storedSummary } from '../health/stored.ts'
import { summaryAt, type Summary } from '../health/summary.ts'
import type { AssetSummary } from '../plant/overview.ts'
import { workList, type WorkItem } from '../health/work-list.ts'
import { alarmAt } from './log.ts'

/** Where a graded asset stood at `end`. Null is now. */
export const summaryOf = (workspace: Workspace, assetId: number, end: number | null): Summary =>
  end === null ? storedSummary(workspace, assetId).summary : summaryAt(workspace, assetId, end)

export function standingOf(
  workspace: Workspace,
  asset: AssetSummary,
  { verdict, forecast, lastMeasured }: Pick<Summary, 'verdict' | 'forecast' | 'lastMeasured'>,
  end: number | null,
): Standing {
  const { name, area, simulated, sourceTrouble } = asset
  function failedRepairAt({ kind, openedAt }: WorkItem): number | null {
    if (kind !== 'machine' || !verdict.level || verdict.awaitsCheck) return null
    const isOfIt = (time: number) => time > (openedAt ?? Infinity) && time <= (lastMeasured ?? 0)
    return listRepairs(workspace, asset.id).findLast(({ time }) => isOfIt(time))?.time ?? null
  }
  return {
    name,
    area,
    simulated,
    verdict: end === null && sourceTrouble ? { ...verdict, action: asset.verdict.action } : verdict,
    lastMeasured,
    outlook: forecast,
    cases: casesOpenAt(workspace, asset, end).map((one) => ({
      ...one,
      now: (one.kind === 'machine' && verdict.level) || one.level,
      failedRepairAt: failedRepairAt(one),
      pictures: listPhotographs(
        workspace,
        { assetId: asset.id, caseNumber: one.number },
        MOST_PHOTOGRAPHS,
      ),
    })),
    openAlarms: openAlarms(workspace, asset.id, end ?? undefined).map((one) => alarmAt(one, end)),
    sourceTrouble: end === null && sourceTrouble ? withoutFolders(sourceTrouble) : null,
  }
}

function casesOpenAt(workspace: Workspace, asset: Asset, end: number | null) {
  if (end === null) return workList(workspace, [asset], {})
  return workList(workspace, [asset], { all: true }).filter(
    ({ openedAt, closedAt, ending }) =>
      ending !== 'withdrawn' && (openedAt ?? Infinity) <= end && end < (closedAt ?? Infinity),
  )
}
