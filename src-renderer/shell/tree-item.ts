import { isOfSimulatedPlant } from '../../src-main/api/constants.ts'
import type { ListedAsset } from '../api/types.ts'
import { blindSpots } from '../asset/blind-spots.ts'
import type { Row } from './asset-tree.ts'

/** An asset as the tree shows it. One that has nothing to say takes a single line. */
export function itemOf(asset: ListedAsset, isRecording: boolean) {
  const { id, name, tag, area, verdict } = asset
  const spots = blindSpots(asset)
  // The simulated plant's own area says so for all that lie in it.
  const saysSimulated = asset.simulated && !isOfSimulatedPlant(asset)
  const alarms = asset.alarms.open
  const hasRemark = verdict.level || verdict.isInDoubt || verdict.overrule || alarms > 0
  return {
    id,
    name,
    tag,
    area,
    verdict,
    level: verdict.level,
    isBlind: spots.length > 0,
    saysLevel: Boolean(hasRemark) || saysSimulated,
    saysSimulated,
    alarms,
    spots,
    isRecording,
  }
}

export type Item = ReturnType<typeof itemOf>

/** In pixels. TreeRow.vue sets its lines to match. */
const [FIRST_LINE, FURTHER_LINE] = [26, 16]

export function heightOf({ asset }: Row<Item>): number {
  if (!asset) return FIRST_LINE
  const { saysLevel, spots, isRecording } = asset
  return FIRST_LINE + FURTHER_LINE * (Number(saysLevel) + spots.length + Number(isRecording))
}
