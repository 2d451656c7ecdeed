import { listSensors } from '../../history/assets.ts'
import { currentClustering } from '../../history/labels.ts'
import { clearClusterings } from '../../history/mend-clusterings.ts'
import { activeModelsSince, retireModel } from '../../history/revert-import.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Clustering } from '../../learning/clustering/clustering.ts'
import { onUserError } from '../../user-error.ts'
import { clusterAsset } from '../label/cluster.ts'

/** What was found from measurements that are about to change or go. */
export function resultsOf(
  workspace: Workspace,
  assetId: number,
  changing: { ids: Set<number>; taught: string[]; storedAt: number },
) {
  const current = currentClustering(workspace, assetId)
  return {
    clustering: current?.scores.some(([id]) => changing.ids.has(id)) ? current : null,
    /** They may have learnt from them. They stay among the past runs. */
    retiredModels: activeModelsSince(workspace, assetId, changing.storedAt).filter(({ target }) =>
      changing.taught.includes(target),
    ),
  }
}

export function renewResults(
  workspace: Workspace,
  assetId: number,
  { clustering, retiredModels }: ReturnType<typeof resultsOf>,
): void {
  for (const { id } of retiredModels) retireModel(workspace, id)
  // A sensor may have been renamed in it meanwhile.
  if (clustering)
    clusterAgain(workspace, assetId, currentClustering(workspace, assetId) ?? clustering)
}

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
