import { getAsset } from '../../history/assets.ts'
import { revisionOf } from '../../history/health/summaries.ts'
import { applyEdits, beginChange, storeClustering, type LabelEdit } from '../../history/labels.ts'
import type { Workspace } from '../../history/workspace.ts'
import {
  baselinesOf,
  type BaselinePeriod,
  type Boundaries,
  type Clustering,
  type Period,
} from '../../learning/clustering/clustering.ts'
import { riseScale } from '../../learning/clustering/rise-scale.ts'
import { UserError } from '../../user-error.ts'
import { isAfter } from '../../vocabulary.ts'
import { gradeAsset } from '../health/grade-asset.ts'
import { surveyAsGraded, surveyAsset, within, type Survey } from '../survey.ts'
import { findLevels, levelsBy, periods, scoresNow, type ClusterOptions } from './find-levels.ts'

/** Gives each running measurement a level. Labels from the engineer or an import stay as they are. */
export function clusterAsset(workspace: Workspace, options: ClusterOptions): void {
  const { assetId, baseline } = options
  gradeAsset(workspace, getAsset(workspace, assetId).id)
  if (baseline === undefined)
    return storeStep(workspace, assetId, () => planClustering(workspace, options))

  // The scores rest on the pick, so the engine must be given that first.
  workspace.transaction(() => {
    const survey = surveyAsset(workspace, assetId)
    const picks = periods(baseline ? picksWith(baseline, survey) : [])
    const picked = { ...(survey.clustering ?? UNCLUSTERED), ...picks }
    const changeId = beginChange(workspace, assetId, { ...changeFor(options), clustering: picked })
    const { clustering, edits } = planClustering(workspace, options)
    storeClustering(workspace, changeId, clustering)
    applyEdits(workspace, changeId, edits)
  })
}

const UNCLUSTERED: Clustering = {
  ...riseScale([]),
  method: 'baseline',
  sensors: [],
  named: false,
  unit: null,
  baseline: null,
  knocks: [],
  dragged: null,
  scores: [],
}

const changeFor = ({ method }: ClusterOptions) =>
  ({ origin: 'clustering', description: `Clustering (${method})` }) as const

/** A new pick replaces the one between the same repairs. */
function picksWith(period: Period, { measurements, events, clustering }: Survey): BaselinePeriod[] {
  const members = within(measurements, period)
  if (!members.some(({ excluded, rpm }) => !excluded && rpm !== 0)) {
    throw new UserError(
      'The baseline period holds no usable measurement of the running machine.',
      'Pick another period.',
    )
  }
  const repairsBefore = (pick: Period) => {
    const [first] = within(measurements, pick)
    return events.filter((event) => event.kind === 'repair' && first && isAfter(first, event))
      .length
  }
  const pick = { fromId: members[0].id, toId: members.at(-1)!.id, picked: true }
  const others = baselinesOf(clustering).filter(
    (other) => other.picked && repairsBefore(other) !== repairsBefore(pick),
  )
  return [...others, pick].sort((a, b) => repairsBefore(a) - repairsBefore(b))
}

function planClustering(workspace: Workspace, options: ClusterOptions) {
  const survey = surveyAsset(workspace, options.assetId)
  const clustering = findLevels(workspace, survey, options)
  const before = survey.clustering
  if (before?.method === clustering.method && `${before.sensors}` === `${clustering.sensors}`) {
    clustering.dragged = before.dragged
  }
  return { ...changeFor(options), clustering, edits: levelEdits(clustering, survey) }
}

/** Grades what the clustering in force has left out by its boundaries, as part of a change. */
export function extendClustering(workspace: Workspace, assetId: number, changeId: number): void {
  const survey = surveyAsset(workspace, assetId)
  const before = survey.clustering!
  const now = scoresNow(workspace, survey, before)
  const known = new Map(before.scores)
  const scoreOf = new Map([...now.scores, ...known])
  const clustering: Clustering = {
    ...before,
    scores: survey.measurements.flatMap(({ id }) =>
      scoreOf.has(id) ? [[id, scoreOf.get(id)!]] : [],
    ),
    knocks: [...before.knocks, ...now.knocks.filter((id) => !known.has(id))],
  }
  storeClustering(workspace, changeId, clustering)
  const edits = levelEdits(clustering, survey).filter((edit) => !known.has(edit.measurementId))
  applyEdits(workspace, changeId, edits)
}

/** Moves the boundaries between levels, or with null puts them back where clustering had them. */
export function dragBoundaries(workspace: Workspace, assetId: number, dragged: Boundaries | null) {
  storeStep(workspace, assetId, () => {
    const survey = surveyAsGraded(workspace, assetId)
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
  const planned = revision === null ? null : plan()
  workspace.transaction(() => {
    const isUnchanged = planned !== null && revisionOf(workspace, assetId) === revision
    const { edits, ...change } = isUnchanged ? planned : plan()
    applyEdits(workspace, beginChange(workspace, assetId, change), edits)
  })
}

function levelEdit(survey: Survey, at: number, origin: LabelEdit['origin'], value: number | null) {
  return { measurementId: survey.measurements[at].id, field: 'level', origin, value } as const
}

/** Every level that follows from a clustering, so that none of an earlier one is left. */
function levelEdits(clustering: Clustering, survey: Survey): LabelEdit[] {
  const automatic = levelsBy(clustering.boundaries, clustering, survey)
  return [
    ...automatic.map((value, at) => levelEdit(survey, at, 'clustering', value)),
    ...draggedLevels(clustering, survey),
  ]
}

/** One edit for each measurement: a level where the dragged boundaries disagree with clustering. */
function draggedLevels(clustering: Clustering, survey: Survey): LabelEdit[] {
  const automatic = levelsBy(clustering.boundaries, clustering, survey)
  return levelsBy(clustering.dragged ?? clustering.boundaries, clustering, survey).map(
    (level, at) => levelEdit(survey, at, 'boundary', level === automatic[at] ? null : level),
  )
}
