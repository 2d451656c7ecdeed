import type { StoredCase } from '../../history/cases.ts'
import { rowsBetween } from '../../history/health/timeline.ts'
import { readVerdicts } from '../../history/health/verdicts.ts'
import {
  applyEdits,
  beginChange,
  conditionSpeller,
  countEffective,
  editsToRevert,
  type LabelEdit,
} from '../../history/labels.ts'
import { markSeen } from '../../history/unseen-readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { isAfter, type MaintenanceEvent } from '../../vocabulary.ts'

/** The case's measurements of the running machine, in time order. A withdrawn case has none. */
function measurementsOf(workspace: Workspace, { assetId, from, until, ending }: StoredCase) {
  if (ending === 'withdrawn') return []
  const rows = rowsBetween(workspace, assetId, from, until ?? Infinity)
  const ids = rows.map(([id]) => id)
  const verdicts = readVerdicts(workspace, assetId, ids)
  return rows.flatMap(([id, place, time, spaced]) => {
    const verdict = verdicts.get(id)
    const counts = verdict?.operation === 'running' && !verdict.doubt && place !== until
    return counts ? { id, time, spaced, ...verdict } : []
  })
}

/** As one step of the label history, which the Label view can undo. */
function apply(workspace: Workspace, assetId: number, description: string, edits: LabelEdit[]) {
  if (countEffective(workspace, edits) === 0) return null
  const changeId = beginChange(workspace, assetId, { origin: 'engineer', description })
  applyEdits(workspace, changeId, edits)
  return changeId
}

function label(
  workspace: Workspace,
  { assetId, number }: StoredCase,
  chosen: { id: number }[],
  what: Pick<LabelEdit, 'field' | 'value'>,
) {
  const edits = chosen.map(({ id }): LabelEdit => ({
    ...what,
    measurementId: id,
    origin: 'engineer',
  }))
  const labelChangeId = apply(workspace, assetId, `The labels of case ${number}`, edits)
  return { count: edits.length, labelChangeId }
}

/** Labels the raised measurements normal, so that their state joins the baseline. */
export function labelFalseAlarm(workspace: Workspace, known: StoredCase) {
  const all = measurementsOf(workspace, known)
  // The latest settles an open case. An old reading over a limit is no state to learn as healthy.
  const chosen = all.filter(({ grade, limitLevel }, at) =>
    known.status === 'open' ? grade || at === all.length - 1 : grade && !limitLevel,
  )
  markSeen(
    workspace,
    chosen.map(({ id }) => id),
  )
  return label(workspace, known, chosen, { field: 'level', value: 0 })
}

/**
 * Gives the raised measurements up to the repair their condition. They get no level, since that
 * would stand in for the rise whatever the limits or the baseline later become.
 */
export function labelFault(
  workspace: Workspace,
  known: StoredCase,
  found: string,
  repair: MaintenanceEvent | null,
) {
  // Only a repair replaces a baseline that is labelled as damaged, so the machine would lose its level.
  const sparesBaseline = known.ending === 'recovered' && !repair
  const chosen = measurementsOf(workspace, known).filter(
    (one) => one.grade && !(repair && isAfter(one, repair)) && !(sparesBaseline && one.isBaseline),
  )
  const value = conditionSpeller(workspace, known.assetId)(found)
  return label(workspace, known, chosen, { field: 'condition', value })
}

/** A label that has been changed since stays. */
export function takeLabelsBack(workspace: Workspace, known: StoredCase): void {
  if (known.labelChangeId === null) return
  const edits = editsToRevert(workspace, known.labelChangeId)
  apply(workspace, known.assetId, `Taking back the labels of case ${known.number}`, edits)
}
