import { getAsset, listAssets, type Asset } from '../../history/assets.ts'
import { countCases, getCase, listCases } from '../../history/cases.ts'
import { reviewedStamp, storeReviewedStamp, unsettledAssetIds } from '../../history/review.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import {
  CRITICALITIES,
  type CaseProgress,
  type ExceptionKind,
  type Level,
} from '../../vocabulary.ts'
import { reopenCase } from '../cases/close.ts'
import { editCase } from '../cases/edit.ts'
import { storedSummary } from '../health/stored.ts'
import { workItem, type WorkItem } from '../health/work-list.ts'

/** Something that the engineer has yet to look at. */
export interface Exception extends Pick<Asset, 'area' | 'tag' | 'criticality' | 'simulated'> {
  kind: ExceptionKind
  assetId: number
  asset: string
  level: Level | null
  /** Where it shows most. */
  sensor: string | null
  cause: string
  action: string | null
  /** Null for a doubt, or a call to measure again. */
  case: WorkItem | null
  /** Of what was on show. An acceptance covers only that. */
  stamp: string
}

const identityOf = ({ id, name, area, tag, criticality, simulated }: Asset) => ({
  assetId: id,
  asset: name,
  area,
  tag,
  criticality,
  simulated,
})

function ofCase(asset: Asset, item: WorkItem): Exception {
  const { kind, level, sensor, cause, action } = item
  return {
    ...identityOf(asset),
    kind: kind === 'sensor' ? 'sensor' : 'case',
    level: kind === 'sensor' ? null : level,
    sensor,
    cause,
    action,
    case: item,
    stamp: String(level),
  }
}

/** What a verdict asks of the engineer without opening a case, unless they have seen it since the last reading. */
function noticeOf(workspace: Workspace, assetId: number) {
  const hasCase = listCases(workspace, assetId).some(
    ({ kind, status, awaitsCheck }) => kind === 'machine' && (status === 'open' || awaitsCheck),
  )
  if (hasCase) return []
  const { verdict, lastId, lastMeasured } = storedSummary(workspace, assetId).summary
  const { level, sensor, action, isInDoubt, overrule } = verdict
  if (overrule || !(level || isInDoubt)) return []
  const kind: ExceptionKind = isInDoubt ? 'doubt' : 'again'
  const cause = verdict.cause ?? verdict.reasons[0]
  const stamp = JSON.stringify([kind, level, cause, lastId, lastMeasured])
  if (stamp === reviewedStamp(workspace, assetId)) return []
  return [{ assetId, kind, level, sensor, cause, action, case: null, stamp }]
}

const noticesOf = (workspace: Workspace) =>
  unsettledAssetIds(workspace).flatMap((assetId) => noticeOf(workspace, assetId))

/** As on the overview, a doubt ranks just under Mild, and a failed sensor under that. */
const UNDER_MILD: Partial<Record<ExceptionKind, number>> = { again: 0.95, doubt: 0.9, sensor: 0.7 }

const rankOf = ({ kind, level }: Exception) => UNDER_MILD[kind] ?? level!
const criticalityOf = (one: Exception) => CRITICALITIES.indexOf(one.criticality ?? 'medium')
const dueOf = (one: Exception) => one.case?.dueBy ?? Number.MAX_VALUE

/** Of the whole plant, as last graded: worst first, then the most critical, then the soonest due. */
export function listExceptions(workspace: Workspace): Exception[] {
  const assets = new Map(listAssets(workspace).map((asset) => [asset.id, asset]))
  const cases = listCases(workspace, [...assets.keys()])
    .filter(({ status, reviewed }) => status === 'open' && !reviewed)
    .map((one) => {
      const asset = assets.get(one.assetId)!
      return ofCase(asset, workItem(workspace, asset, one))
    })
  const notices = noticesOf(workspace).map((notice) => ({
    ...identityOf(assets.get(notice.assetId)!),
    ...notice,
  }))
  return [...cases, ...notices].sort(
    (a, b) =>
      rankOf(b) - rankOf(a) ||
      criticalityOf(a) - criticalityOf(b) ||
      dueOf(a) - dueOf(b) ||
      a.asset.localeCompare(b.asset),
  )
}

export const countExceptions = (workspace: Workspace) =>
  countCases(workspace).toReview + noticesOf(workspace).length

/** A case by its number, or without one the asset's doubt or call to measure again. */
export interface Subject {
  assetId: number
  number?: number
}

/** It changes no level. */
export function acceptException(workspace: Workspace, subject: Subject & { stamp: string }): void {
  const { number, stamp } = subject
  workspace.transaction(() => {
    const { id } = getAsset(workspace, subject.assetId)
    if (number === undefined) return storeReviewedStamp(workspace, id, stamp)
    if (getCase(workspace, number).level > Number(stamp)) {
      throw new UserError(`Case ${number} has just worsened.`, 'Look at it again, and then decide.')
    }
    editCase(workspace, { number, reviewed: true })
  })
}

/** Puts it back on the list. A dismissed case opens again, and `progress` is its status from before. */
export function takeReviewBack(
  workspace: Workspace,
  subject: Subject & { progress?: CaseProgress },
) {
  const { number, progress } = subject
  workspace.transaction(() => {
    const { id } = getAsset(workspace, subject.assetId)
    if (number === undefined) return storeReviewedStamp(workspace, id, null)
    const { status, ending } = getCase(workspace, number)
    if (ending === 'false-alarm' || ending === 'closed') reopenCase(workspace, number)
    else if (status === 'closed') {
      throw new UserError(`Case ${number} has ended since.`, 'It needs no review.')
    }
    editCase(workspace, { number, reviewed: false, progress })
  })
}
