import { deleteRoute } from '../../history/routes/routes.ts'
import { routesWithin, simulatedPlantAssets } from '../../history/simulated-plant.ts'
import type { TaskContext } from '../jobs/job.ts'
import { deleteAsset, removeAsset } from '../plant/deletion.ts'

/** Erases its assets with all that they hold, and its routes. If it is interrupted, it can be run again. */
export function removeSimulatedPlant({ workspace, progress }: TaskContext) {
  const assets = simulatedPlantAssets(workspace)
  const ids = assets.map(({ id }) => id)
  for (const routeId of routesWithin(workspace, ids)) deleteRoute(workspace, routeId)
  for (const [at, { id, deletedAt }] of assets.entries()) {
    progress({ stage: 'Removing the simulated plant', share: at / assets.length })
    if (deletedAt === null) deleteAsset(workspace, id)
    removeAsset({ workspace, progress() {} }, { deletedId: id })
  }
  return { removed: assets.length }
}
