import { getAsset } from '../../history/assets.ts'
import { revisionOf } from '../../history/digests.ts'
import { applyEdits, beginChange, type LabelEdit } from '../../history/labels.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Boundaries, Clustering } from '../../learning/clustering/clustering.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { findLevels, levelsBy, missesRepair, type ClusterOptions } from './find-levels.ts'
import type { TaskContext } from '../jobs/job.ts'
import { surveyAsset, type Survey } from '../survey.ts'

/** Gives each running measurement a level. Labels from the engineer or an import stay as they are. */
export function clusterAsset(workspace: Workspace, options: ClusterOptions): void {
  storeStep(workspace, options.assetId, () => {
    const survey = surveyAsset(workspace, options.assetId, options.baseline)
    const clustering = findLevels(survey, options)
    const before = survey.clustering
    if (before?.method === clustering.method && `${before.sensors}` === `${clustering.sensors}`) {
      clustering.dragged = before.dragged
    }
    const automatic = levelsBy(clustering.boundaries, clustering, survey)
    // What a dragged boundary gave stays, unless it was against a baseline from before a repair.
    const isOutdated = missesRepair(survey)
    const dragged = draggedLevels(clustering, survey).filter(
      ({ value }, at) =>
        isOutdated || (value !== null && survey.measurements[at].levelOrigin !== 'boundary'),
    )
    const edits = automatic.map((value, at) => levelEdit(survey, at, 'clustering', value))
    const description = `Clustering (${options.method})`
    return { origin: 'clustering', description, clustering, edits: [...edits, ...dragged] }
  })
}

/** Clusters again where the levels no longer start afresh at each repair. */
export function followRepairs(
  { workspace }: Pick<TaskContext, 'workspace'>,
  { assetId }: { assetId: number },
) {
  const survey = surveyAsset(workspace, assetId)
  if (!missesRepair(survey)) return
  const { method, named, sensors } = survey.clustering!
  const sensor = named ? sensors[0] : undefined
  // The Label view then says that the levels miss a repair, and clustering there says why.
  onUserError(
    () => clusterAsset(workspace, { assetId, method, sensor }),
    () => {},
  )
}

/** Moves the boundaries between levels, or with null puts them back where clustering had them. */
export function dragBoundaries(workspace: Workspace, assetId: number, dragged: Boundaries | null) {
  storeStep(workspace, assetId, () => {
    const survey = surveyAsset(workspace, assetId)
    if (!survey.clustering) throw new UserError('There are no boundaries yet.', 'Cluster first.')
    const clustering = { ...survey.clustering, dragged }
    const description = dragged ? 'Moving a boundary' : 'Resetting the boundaries'
    return { origin: 'boundary', description, clustering, edits: draggedLevels(clustering, survey) }
  })
}

type Step = Parameters<typeof beginChange>[2] & { edits: LabelEdit[] }

/** Other writers wait for the lock, so `plan` runs under it only if the asset changed meanwhile. */
function storeStep(workspace: Workspace, assetId: number, plan: () => Step): void {
  const revision = revisionOf(workspace, getAsset(workspace, assetId).id)
  const planned = plan()
  workspace.transaction(() => {
    const { edits, ...change } = revisionOf(workspace, assetId) === revision ? planned : plan()
    applyEdits(workspace, beginChange(workspace, assetId, change), edits)
  })
}

function levelEdit(survey: Survey, at: number, origin: LabelEdit['origin'], value: number | null) {
  return { measurementId: survey.measurements[at].id, field: 'level', origin, value } as const
}

/** One edit for each measurement: a level where the dragged boundaries disagree with clustering. */
function draggedLevels(clustering: Clustering, survey: Survey): LabelEdit[] {
  const automatic = levelsBy(clustering.boundaries, clustering, survey)
  return levelsBy(clustering.dragged ?? clustering.boundaries, clustering, survey).map(
    (level, at) => levelEdit(survey, at, 'boundary', level === automatic[at] ? null : level),
  )
}
