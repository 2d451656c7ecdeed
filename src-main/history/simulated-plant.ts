import { isOfSimulatedPlant } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

/** Those that the user has deleted are among them. */
export const simulatedPlantAssets = (workspace: Workspace) =>
  workspace
    .sql<{ id: number; area: string | null; deletedAt: number | null }>(
      'SELECT id, area, deleted_at AS deletedAt FROM assets WHERE simulated',
    )
    .all()
    .filter(({ area }) => isOfSimulatedPlant({ simulated: true, area }))

/** The routes that have points on these assets and on no others. */
export const routesWithin = (workspace: Workspace, assetIds: number[]) =>
  workspace
    .sql<number>(
      `SELECT route_id FROM route_points GROUP BY route_id
       HAVING min(asset_id IN (SELECT value FROM json_each(?)))`,
    )
    .pluck()
    .all(JSON.stringify(assetIds))
