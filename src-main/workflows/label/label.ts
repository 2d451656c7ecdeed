import { readVerdicts } from '../../history/health/verdicts.ts'
import {
  applyEdits,
  beginChange,
  conditionSpeller,
  countEffective,
  currentClustering,
  moveChange,
  nextChange,
  type LabelEdit,
  type Move,
} from '../../history/labels.ts'
import { speedsOf } from '../../history/measurements.ts'
import { markSeen } from '../../history/unseen-readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { LEVELS, type Level } from '../../vocabulary.ts'
import { extendClustering } from './cluster.ts'

/** Null takes the engineer's own label away, so that an imported or clustered one shows again. */
export type Correction =
  | { field: 'level'; value: Level | null }
  | { field: 'condition'; value: string | null }
  | { field: 'excluded'; value: boolean }

/** Sets the engineer's label on some measurements, as one step that can be undone. */
export function correctLabels(
  workspace: Workspace,
  assetId: number,
  measurementIds: number[],
  correction: Correction,
): void {
  workspace.transaction(() => {
    const verdicts = readVerdicts(workspace, assetId, measurementIds)
    const chosen = speedsOf(workspace, assetId, measurementIds)
    const value = storedValue(workspace, assetId, correction)
    const labelling = correction.field !== 'excluded' && value !== null
    // A brush passes over stops. Choosing only quiet ones says that the machine was in fact running.
    const running = chosen.filter(
      ({ id, rpm }) => rpm !== 0 && verdicts.get(id)?.operation !== 'stopped',
    )
    const turning = chosen.filter(({ rpm }) => rpm !== 0)
    const targets = !labelling ? chosen : running.length > 0 ? running : turning
    if (targets.length === 0) {
      throw new UserError(
        'None of the chosen measurements is of this machine while it ran, and a stop gets no label.',
        'Choose other measurements.',
      )
    }
    const { field } = correction
    const edits = targets.map(({ id }): LabelEdit => ({
      measurementId: id,
      field,
      origin: 'engineer',
      value,
    }))
    if (labelling)
      markSeen(
        workspace,
        targets.map(({ id }) => id),
      )
    const count = countEffective(workspace, edits)
    if (count === 0) return
    const description = describe(correction, count)
    const changeId = beginChange(workspace, assetId, { origin: 'engineer', description })
    applyEdits(workspace, changeId, edits)
    if (needsLevels(workspace, assetId, measurementIds, correction))
      extendClustering(workspace, assetId, changeId)
  })
}

/** Whether it includes measurements again that were left out when the levels were found. */
export function needsLevels(
  workspace: Workspace,
  assetId: number,
  measurementIds: number[],
  { field, value }: Correction,
): boolean {
  const clustering = field === 'excluded' && !value && currentClustering(workspace, assetId)
  if (!clustering) return false
  const scores = new Map(clustering.scores)
  return measurementIds.some((id) => !scores.has(id))
}

function storedValue(workspace: Workspace, assetId: number, { field, value }: Correction) {
  if (field === 'excluded') return value ? 1 : null
  return field === 'condition' && value ? conditionSpeller(workspace, assetId)(value) : value
}

function describe({ field, value }: Correction, count: number): string {
  const what = count === 1 ? '1 measurement' : `${count} measurements`
  if (field === 'excluded') return `${value ? 'Excluding' : 'Including'} ${what}`
  if (value === null) return `Removing your ${field} from ${what}`
  return `Setting ${what} to ${field === 'level' ? LEVELS[value].name : value}`
}

export function moveLabels(workspace: Workspace, assetId: number, move: Move): void {
  workspace.transaction(() => {
    const change = nextChange(workspace, assetId, move)
    if (!change) {
      throw new UserError(
        `There is nothing to ${move}.`,
        move === 'undo'
          ? 'Label some measurements first.'
          : 'What was undone can be redone only until the next change.',
      )
    }
    moveChange(workspace, change.id, move)
  })
}
