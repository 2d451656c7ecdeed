import type { Box, Region } from '../../vocabulary.ts'
import { indexOfLargest, sum } from '../../signal/statistics.ts'
import { bestFirst, overlap } from './boxes.ts'

const LEAST_OVERLAP = 0.5

/** Average precision at an IoU of 0.5, over every point of the curve, as in Pascal VOC 2010. */
export function averagePrecision(pictures: { regions: Region[]; boxes: Box[] }[]): number {
  const ranked = pictures
    .flatMap(({ regions, boxes }) => {
      const free = [...boxes]
      return regions.toSorted(bestFirst).map((region) => {
        const overlaps = free.map((box) => overlap(box, region))
        const best = indexOfLargest(overlaps)
        const isHit = overlaps[best] >= LEAST_OVERLAP
        if (isHit) free.splice(best, 1)
        return { ...region, isHit }
      })
    })
    .sort(bestFirst)
  let hits = ranked.filter(({ isHit }) => isHit).length
  let [precision, total] = [0, 0]
  for (let rank = ranked.length; rank > 0; rank--) {
    precision = Math.max(precision, hits / rank)
    if (!ranked[rank - 1].isHit) continue
    total += precision
    hits--
  }
  return total / sum(pictures.map(({ boxes }) => boxes.length))
}
