import {
  changedMeasurements,
  currentClustering,
  labelsOf,
  nextChange,
  nextMoves,
  NO_LABELS,
  type Move,
} from '../../history/labels.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Boundaries } from '../../learning/clustering/clustering.ts'
import { distinctStates } from '../distinct.ts'
import type { TaskContext } from '../jobs/job.ts'
import { clusterAsset, dragBoundaries } from './cluster.ts'
import type { ClusterOptions } from './find-levels.ts'
import { correctLabels, moveLabels, needsLevels, type Correction } from './label.ts'

export type LabelChange = { assetId: number } & (
  | ({ kind: 'cluster' } & ClusterOptions)
  | { kind: 'drag'; boundaries: Boundaries | null }
  | { kind: 'correct'; measurementIds: number[]; correction: Correction }
  | { kind: Move }
)

/** How many labels a change may touch. Null for a clustering, on which all else in a sheet rests. */
export function reachOf(workspace: Workspace, change: LabelChange): number | null {
  const { assetId } = change
  if (change.kind === 'cluster') return null
  if (change.kind === 'drag') return Infinity
  if (change.kind === 'correct') {
    const { measurementIds, correction } = change
    return needsLevels(workspace, assetId, measurementIds, correction)
      ? null
      : measurementIds.length
  }
  const step = nextChange(workspace, assetId, change.kind)
  if (step?.clusters && step.origin !== 'boundary') return null
  return step ? changedMeasurements(workspace, step.id).length : 0
}

export function changeLabels(workspace: Workspace, change: LabelChange): void {
  const { assetId } = change
  if (change.kind === 'cluster') clusterAsset(workspace, change)
  else if (change.kind === 'drag') dragBoundaries(workspace, assetId, change.boundaries)
  else if (change.kind === 'correct')
    correctLabels(workspace, assetId, change.measurementIds, change.correction)
  else moveLabels(workspace, assetId, change.kind)
}

/** Makes the change, and gives only the labels and boundaries that this may have changed. */
export function patchLabels({ workspace }: Pick<TaskContext, 'workspace'>, change: LabelChange) {
  const { assetId } = change
  changeLabels(workspace, change)
  const step = nextChange(workspace, assetId, change.kind === 'undo' ? 'redo' : 'undo')
  const ids =
    change.kind === 'correct' ? change.measurementIds : changedMeasurements(workspace, step!.id)
  const labels = labelsOf(workspace, ids)
  const { states, state } = distinctStates(ids, (id) => labels.get(id) ?? NO_LABELS)
  const isDrag = change.kind !== 'correct' && step!.origin === 'boundary'
  return {
    ...{ ids, states, state },
    clustering: isDrag ? boundariesOf(workspace, assetId) : null,
    ...nextMoves(workspace, assetId),
  }
}

function boundariesOf(workspace: Workspace, assetId: number) {
  const { boundaries, dragged } = currentClustering(workspace, assetId)!
  return { boundaries: dragged ?? boundaries, dragged: Boolean(dragged) }
}

/** A clustering of a long history, with the views that follow from it. */
export async function relabel(context: TaskContext, change: LabelChange) {
  context.progress({ stage: 'Finding the levels', share: 0 })
  changeLabels(context.workspace, change)
  await (await import('../plant/view-summaries.ts')).summariseViews(context, change)
}
