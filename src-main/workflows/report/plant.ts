import { compareNaturally } from '../../formats/list-files.ts'
import type { Asset } from '../../history/assets.ts'
import type { PlantStanding } from '../../history/reports.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover, Log, PlantReport, Standing } from '../../reports/content.ts'
import { clipped } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { countsInPlant, DAY_MS, tallyOutcomes } from '../../vocabulary.ts'
import { summaryAt } from '../health/summary.ts'
import { byUrgency, workList, type WorkItem } from '../health/work-list.ts'
import type { TaskContext } from '../jobs/job.ts'
import { byCriticality, plantOverview, rankOf, type AssetSummary } from '../plant/overview.ts'
import { routeProgress } from '../routes/progress.ts'
import { changesSince, plantStanding } from './changes.ts'
import { logOf } from './log.ts'
import { standingOf } from './standing.ts'

/** How far back the routes are counted, with no period and no earlier report. */
const USUAL_PERIOD_MS = 30 * DAY_MS

/** Everything that the report of a graded plant says. Of the present, that is the overview. */
export function gatherPlant(
  context: TaskContext,
  cover: Cover,
): PlantReport & { standing: PlantStanding } {
  const { workspace } = context
  const overview = plantOverview(workspace)
  if (overview.length === 0) {
    throw new UserError('There is no asset to report on.', 'Import some measurements first.')
  }
  const { period } = cover
  const assets =
    period.to === null
      ? standingsNow(workspace, overview)
      : standingsAt(context, overview, period.to)
  const asOf = period.to ?? cover.issued
  const every = workList(workspace, overview, { all: true })
  const open = assets.flatMap(({ cases }) => cases)
  const cases = open.sort((a, b) => byUrgency({ ...a, level: a.now }, { ...b, level: b.now }))
  const standing = plantStanding(cases, every, asOf)
  const changes = changesSince(workspace, standing, cases, every)
  // A case with no dates belongs to no period.
  const isInPeriod = ({ closedAt }: WorkItem) =>
    (closedAt ?? -Infinity) >= (period.from ?? -Infinity) &&
    (closedAt ?? Infinity) <= (period.to ?? Infinity)
  // Whole days, so that the report reads the same all day.
  const from =
    period.from ?? new Date(changes?.since ?? asOf - USUAL_PERIOD_MS).setHours(0, 0, 0, 0)
  return {
    ...cover,
    assets,
    cases,
    changes,
    standing,
    outcomes: tallyOutcomes(every.filter(countsInPlant(overview)).filter(isInPeriod)),
    routes: { from, rows: routeProgress(workspace, { from, to: asOf }) },
    log: plantLog(workspace, overview, period),
  }
}

const standingsNow = (workspace: Workspace, overview: AssetSummary[]) =>
  overview.map((asset) => ({
    ...standingOf(workspace, asset, asset, null),
    measured: asset.measurements > 0,
    round: asset.round,
    alarms: asset.alarms,
  }))

/** In the order that the overview would have had. */
function standingsAt({ workspace, progress }: TaskContext, overview: AssetSummary[], end: number) {
  const assets = overview.map((asset, at) => {
    progress({ stage: 'Judging each asset', share: at / overview.length })
    const summary = summaryAt(workspace, asset.id, end)
    const standing = standingOf(workspace, asset, summary, end)
    return {
      ...standing,
      criticality: asset.criticality,
      measured: summary.lastId !== null,
      round: { due: false },
      alarms: { open: standing.openAlarms.length },
    }
  })
  const dueOf = ({ verdict }: Standing) => verdict.dueBy ?? Number.MAX_VALUE
  return assets.sort(
    (a, b) =>
      rankOf(b.verdict, null) - rankOf(a.verdict, null) ||
      byCriticality(a, b) ||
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
