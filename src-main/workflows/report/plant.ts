import { compareNaturally } from '../../formats/list-files.ts'
import type { Asset } from '../../history/assets.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover, Log, PlantReport, Standing } from '../../reports/content.ts'
import { clipped } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { summaryAt } from '../health/summary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { plantOverview, rankOf, type AssetSummary } from '../plant/overview.ts'
import { logOf } from './log.ts'
import { standingOf } from './standing.ts'

/** Everything that the report of a graded plant says. Of the present, that is the overview. */
export function gatherPlant(context: TaskContext, cover: Cover): PlantReport {
  const { workspace } = context
  const overview = plantOverview(workspace)
  if (overview.length === 0) {
    throw new UserError('There is no asset to report on.', 'Import some measurements first.')
  }
  const log = plantLog(workspace, overview, cover.period)
  const end = cover.period.to
  if (end !== null) return { ...cover, log, assets: standingsAt(context, overview, end) }
  const assets = overview.map((asset) => ({
    ...standingOf(workspace, asset, asset, null),
    measured: asset.measurements > 0,
    round: asset.round,
    alarms: asset.alarms,
  }))
  return { ...cover, log, assets }
}

/** In the order that the overview would have had. */
function standingsAt({ workspace, progress }: TaskContext, overview: AssetSummary[], end: number) {
  const assets = overview.map((asset, at) => {
    progress({ stage: 'Judging each asset', share: at / overview.length })
    const summary = summaryAt(workspace, asset.id, end)
    const standing = standingOf(workspace, asset, summary, end)
    return {
      ...standing,
      measured: summary.lastId !== null,
      round: { due: false },
      alarms: { open: standing.openAlarms.length },
    }
  })
  const dueOf = ({ verdict }: Standing) => verdict.dueBy ?? Number.MAX_VALUE
  return assets.sort(
    (a, b) =>
      rankOf(b.verdict, null) - rankOf(a.verdict, null) ||
      dueOf(a) - dueOf(b) ||
      b.alarms.open - a.alarms.open ||
      compareNaturally(a.name, b.name),
  )
}

function plantLog(workspace: Workspace, assets: Asset[], period: Cover['period']): Log {
  const logs = assets.map(({ id, name, simulated }) => ({
    asset: `${clipped(name, 60)}${simulated ? ' (simulated)' : ''}`,
    log: logOf(workspace, id, period),
  }))
  const merged = <Item>(itemsOf: (log: Log) => Item[], timeOf: (item: Item) => number) =>
    logs
      .flatMap(({ asset, log }) => itemsOf(log).map((item) => ({ ...item, asset })))
      .sort((a, b) => timeOf(a) - timeOf(b))
  return {
    events: merged(
      (log) => log.events,
      (event) => event.time,
    ),
    alarms: merged(
      (log) => log.alarms,
      (alarm) => alarm.raisedAt,
    ),
    gaps: merged(
      (log) => log.gaps,
      (gap) => gap.since,
    ),
  }
}
