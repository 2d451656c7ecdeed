import { readDigest } from '../history/digests.ts'
import { changedMeasurements, labelsOf, NO_LABELS, undoableChange } from '../history/labels.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Boundaries } from '../learning/clustering/clustering.ts'
import { clusterAsset, dragBoundaries } from './cluster.ts'
import type { ClusterOptions } from './find-levels.ts'
import type { TaskContext } from './jobs/job.ts'
import { stopsOf } from './label-view.ts'
import { correctLabels, undoLabels, type Correction } from './label.ts'
import { surveyAsset } from './survey.ts'

export type LabelChange = { assetId: number } & (
  | ({ kind: 'cluster' } & ClusterOptions)
  | { kind: 'drag'; boundaries: Boundaries | null }
  | { kind: 'correct'; measurementIds: number[]; correction: Correction }
  | { kind: 'undo' }
)

/** The measurements that a change may touch. Null where it needs the whole history. */
export function reachOf(workspace: Workspace, change: LabelChange): number[] | null {
  if (change.kind === 'correct') return change.measurementIds
  if (change.kind !== 'undo') return null
  const undone = undoableChange(workspace, change.assetId)
  return undone ? changedMeasurements(workspace, undone.id) : []
}

/** `shownStops` spares a survey of the whole history, by going on what the Label view last had. */
export function changeLabels(workspace: Workspace, change: LabelChange, shownStops?: number[]) {
  const { assetId } = change
  if (change.kind === 'cluster') clusterAsset(workspace, change)
  else if (change.kind === 'drag') dragBoundaries(workspace, assetId, change.boundaries)
  else if (change.kind === 'undo') undoLabels(workspace, assetId)
  else {
    const stops = shownStops ?? stopsOf(surveyAsset(workspace, assetId))
    correctLabels(workspace, assetId, change.measurementIds, change.correction, stops)
  }
}

/** Changes a few labels of a long history, and gives those labels as they then stand. */
export function patchLabels({ workspace }: Pick<TaskContext, 'workspace'>, change: LabelChange) {
  const ids = reachOf(workspace, change) ?? []
  const stops = readDigest(workspace, change.assetId, 'stops')
  changeLabels(workspace, change, stops && JSON.parse(stops.content))
  const labels = labelsOf(workspace, ids)
  const alike = Map.groupBy(ids, (id) => Object.values(labels.get(id) ?? NO_LABELS).join('\n'))
  return {
    groups: [...alike.values()].map((ids) => ({ ids, labels: labels.get(ids[0]) ?? NO_LABELS })),
    undo: undoableChange(workspace, change.assetId)?.description ?? null,
  }
}

export type LabelPatch = ReturnType<typeof patchLabels>
