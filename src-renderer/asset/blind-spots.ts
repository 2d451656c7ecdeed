import type { ListedAsset } from '../api/types.ts'
import { counted } from '../wording.ts'

export const failedSensors = ({ verdict }: ListedAsset) =>
  verdict.sensors.filter(({ problem }) => problem)

/** In a few words each, why the asset's level may not tell the whole story. */
export function blindSpots(asset: ListedAsset): string[] {
  const { length } = failedSensors(asset)
  return [
    ...(length > 0 ? [counted(length, 'failed sensor')] : []),
    ...(asset.sourceTrouble ? ['Source down'] : []),
  ]
}
