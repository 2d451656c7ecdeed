import { compareNaturally } from '../../formats/list-files.ts'
import { listAssets, type Asset } from '../../history/assets.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover, Log, PlantReport, Standing } from '../../reports/content.ts'
import { clipped } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { summarise } from '../health/summary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { plantOverview } from '../plant/overview.ts'
import { logOf } from './log.ts'
import { judgeAt, standingOf } from './standing.ts'

/** Everything that the plant's report says. */
export async function gatherPlant(context: TaskContext, cover: Cover): Promise<PlantReport> {
  const { workspace } = context
  const all = listAssets(workspace)
  if (all.length === 0) {
    throw new UserError('There is no asset to report on.', 'Import some measurements first.')
  }
  await summarise(context, {})
  const assets = standingsAt(context, cover.period.to)
  const dueOf = ({ verdict }: Standing) => verdict.dueBy ?? Number.MAX_VALUE
  assets.sort(
    (a, b) =>
      (b.verdict.level ?? 0.5) - (a.verdict.level ?? 0.5) ||
      dueOf(a) - dueOf(b) ||
      compareNaturally(a.name, b.name),
  )
  return { ...cover, assets, log: plantLog(workspace, all, cover.period) }
}

/** The present is what the overview shows. The past has to be judged afresh. */
function standingsAt({ workspace, progress }: TaskContext, end: number | null) {
  return plantOverview(workspace).map((asset, at, { length }) => {
    const isDue = end === null && asset.round.due
    if (end === null && !asset.verdict.updating) {
      return { ...standingOf(workspace, asset, asset), measured: asset.measurements > 0, isDue }
    }
    progress({ stage: 'Judging each asset', share: at / length })
    const judged = judgeAt(workspace, asset.id, end)
    const measured = judged.history.measurements.length > 0
    return { ...standingOf(workspace, asset, judged), measured, isDue }
  })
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
