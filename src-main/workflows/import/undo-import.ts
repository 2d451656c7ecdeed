import { listSensors } from '../../history/assets.ts'
import { deleteImported, measurementsOfImport } from '../../history/delete-measurements.ts'
import { forgetImport, getImport } from '../../history/imports.ts'
import { currentClustering } from '../../history/labels.ts'
import { countMeasurements } from '../../history/measurements.ts'
import { clearClusterings } from '../../history/mend-clusterings.ts'
import { lockAsset } from '../../history/locks.ts'
import * as revert from '../../history/revert-import.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Clustering } from '../../learning/clustering/clustering.ts'
import { undoSentences } from '../../reports/undo-wording.ts'
import { onUserError } from '../../user-error.ts'
import { clusterAsset } from '../label/cluster.ts'
import type { TaskContext } from '../jobs/job.ts'

type Request = { importId: number }

/** What undoing an import would do. It changes nothing. */
export function describeUndo({ workspace }: TaskContext, { importId }: Request) {
  return planUndo(workspace, importId).effects
}

/** Removes what an import added and nothing else, whole or not at all. */
export function undoImport({ workspace, progress }: TaskContext, { importId }: Request) {
  progress({ stage: 'Undoing the import', share: 0 })
  const { assetId } = getImport(workspace, importId)
  using lock = lockAsset(workspace, assetId, 'An import cannot be undone')
  const effects = workspace.transaction(() => takeBack(workspace, importId))
  workspace.emptyLog()
  return effects
}

function takeBack(workspace: Workspace, importId: number) {
  const { past, clustering, effects } = planUndo(workspace, importId)
  const { assetId } = past
  revert.revertLabels(workspace, past)
  revert.revertFacts(workspace, past)
  deleteImported(workspace, assetId, importId)
  forgetImport(workspace, importId)
  for (const { id } of effects.retiredModels) revert.retireModel(workspace, id)
  if (clustering) clusterAgain(workspace, assetId, clustering)
  if (effects.removesAsset) revert.deleteEmptyAsset(workspace, assetId)
  return effects
}

function planUndo(workspace: Workspace, importId: number) {
  const past = getImport(workspace, importId)
  const { assetId } = past
  const { emptied: removed, reduced } = measurementsOfImport(workspace, importId)
  const touched = new Set([...removed, ...reduced])
  const current = currentClustering(workspace, assetId)
  const clustering = current?.scores.some(([id]) => touched.has(id)) ? current : null
  const taught = revert.countLabels(workspace, past, [...touched]).map(({ field }): string => field)
  const labels = revert.countLabels(workspace, past, removed)
  const labelsFrom = (...origins: string[]) =>
    labels
      .filter(({ origin }) => origins.includes(origin))
      .reduce((sum, { count }) => sum + count, 0)
  const isEmptied = removed.length === countMeasurements(workspace, assetId).count
  const effects = {
    importId,
    assetId,
    asset: past.asset,
    source: past.source,
    /** Measurements that go. */
    removed: removed.length,
    /** Measurements that stay, without the readings that the import added. */
    reduced: reduced.length,
    labels: {
      engineer: labelsFrom('engineer'),
      import: labelsFrom('import'),
      clustering: labelsFrom('clustering'),
    },
    markedFrames: revert.countMarkedFrames(workspace, past),
    clustersAgain: clustering !== null && !isEmptied,
    /** They may have learnt from it. They stay among the past runs. */
    retiredModels: revert
      .activeModelsSince(workspace, assetId, past.time)
      .filter(({ target }) => taught.includes(target)),
    removesAsset: past.createdAsset && isEmptied && !revert.hasOwnRecords(workspace, assetId),
  }
  return { past, clustering, effects: { ...effects, sentences: undoSentences(effects) } }
}

/** The levels of the measurements that stay were found with the removed ones in view. */
function clusterAgain(
  workspace: Workspace,
  assetId: number,
  { method, named, sensors }: Clustering,
) {
  const left = listSensors(workspace, assetId).map(({ name }) => name)
  const clear = () => clearClusterings(workspace, assetId)
  // Undoing labels must not bring back a clustering on a sensor that is gone.
  if (!sensors.every((name) => left.includes(name))) clear()
  const sensor = named && left.includes(sensors[0]) ? sensors[0] : undefined
  onUserError(() => clusterAsset(workspace, { assetId, method, sensor }), clear)
}
