import { getAsset } from '../history/assets.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Mounting } from '../vocabulary.ts'

/** Gives what turns near each of the asset's sensors, by name. */
export function mountingsOf(workspace: Workspace, assetId: number): (sensor: string) => Mounting {
  const { faultOrders } = getAsset(workspace, assetId)
  return () => ({ direction: null, shaftRatio: 1, faultOrders, shaftRatios: [1], gearMeshes: [] })
}
