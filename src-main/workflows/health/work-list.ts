import type { Asset } from '../../history/assets.ts'
import { listCases, referenceOf, type StoredCase } from '../../history/cases.ts'
import type { Workspace } from '../../history/workspace.ts'
import { sensorAction } from '../../vocabulary.ts'
import { byCriticality } from '../plant/overview.ts'
import { storedSummary } from './stored.ts'

/** The open cases by urgency, and with `all` the closed ones after them, latest first. */
export function workList(
  workspace: Workspace,
  assets: Asset[],
  { all = false }: { all?: boolean },
): WorkItem[] {
  const byId = new Map(assets.map((asset) => [asset.id, asset]))
  const cases = listCases(workspace, [...byId.keys()])
    .filter(({ status }) => all || status === 'open')
    .map((one) => workItem(workspace, byId.get(one.assetId)!, one))
  const { open = [], closed = [] } = Object.groupBy(cases, ({ status }) => status)
  return [...open.sort(byUrgency), ...closed.sort((a, b) => b.number - a.number)]
}

/** They have no level and so no case, but what would settle that cannot wait. */
export const doubtsAmong = (workspace: Workspace, assets: Asset[]) =>
  assets.flatMap(({ id, name, area, tag, criticality, simulated }) => {
    const { isInDoubt, reasons, action } = storedSummary(workspace, id).summary.verdict
    return isInDoubt
      ? { asset: name, area, tag, criticality, simulated, problem: reasons[0], action }
      : []
  })

type Ranked = Pick<WorkItem, 'level' | 'criticality' | 'dueBy' | 'number'>

const dueOf = ({ dueBy }: Ranked) => dueBy ?? Number.MAX_VALUE

/** Worst first, then the most critical, then the soonest. */
export const byUrgency = (a: Ranked, b: Ranked) =>
  b.level - a.level || byCriticality(a, b) || dueOf(a) - dueOf(b) || a.number - b.number

/** A case with its asset, as the screens, the commands and the reports show it. */
export function workItem(workspace: Workspace, asset: Asset, one: StoredCase) {
  return {
    number: one.number,
    reference: referenceOf(one),
    assetId: asset.id,
    asset: asset.name,
    area: asset.area,
    tag: asset.tag,
    criticality: asset.criticality,
    simulated: asset.simulated,
    kind: one.kind,
    sensor: one.sensor,
    fault: one.fault,
    cause: one.cause,
    level: one.level,
    action: actionOf(workspace, one),
    status: one.status,
    since: one.since,
    openedAt: one.openedAt,
    dueBy: one.dueBy,
    closedAt: one.closedAt,
    ending: one.ending,
    progress: one.progress,
    diagnosis: one.diagnosis,
    recommendation: one.recommendation,
    workOrder: one.workOrder,
    photographs: one.photographs,
    reviewed: one.reviewed,
    cameBack: one.cameBack && one.status === 'open',
    outcome: one.outcome,
    found: one.found,
    outcomeNote: one.outcomeNote,
    awaitsCheck: one.awaitsCheck,
    awaitsOutcome: one.awaitsOutcome,
  }
}

export type WorkItem = ReturnType<typeof workItem>

function actionOf(workspace: Workspace, one: StoredCase): string | null {
  if (one.status === 'closed' && !one.awaitsCheck) return null
  const { verdict } = storedSummary(workspace, one.assetId).summary
  if (one.kind === 'machine') return verdict.action
  return sensorAction(verdict.sensors.find(({ name }) => name === one.sensor)?.problem)
}
