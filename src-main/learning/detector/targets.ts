import type { Box } from '../../vocabulary.ts'
import { clamp, indexOfLargest } from '../../signal/statistics.ts'
import { areaOf, offsetsBetween, overlap } from './boxes.ts'
import { ANCHOR_SIDES, ANCHOR_STRIDE } from './layout.ts'
import { ANCHORS } from './proposals.ts'

/** The wanted score, its weight, the offsets' weight, and the four wanted offsets. */
export const TARGET_LENGTH = 7

/** An anchor answers for a box whose centre is this near, in shares of its sides or in pixels. */
const NEAR_SHARE = 0.25
const NEAR_PIXELS = 0.75 * ANCHOR_STRIDE

/** And whose size is within this logarithm of its own. */
const NEAR_SIZE = 0.55

const EMPTY_ANCHOR_WEIGHT = 0.15
const OBJECT_WEIGHT = 0.6
const OFFSETS_WEIGHT = 0.4

/** The head's wanted score climbs from 0 to 1 between these overlaps, so that it ranks by fit. */
const POOR_OVERLAP = 0.3
const GOOD_OVERLAP = 0.7

/**
 * Anchors are matched by place and size, since a small box overlaps none of them well. Each box has
 * the same weight, however many anchors share it.
 */
export function writeAnchorTargets(truth: readonly Box[], out: Float32Array): void {
  const owners = new Int32Array(ANCHORS.length).fill(-1)
  const nearest = new Float32Array(ANCHORS.length).fill(1)
  truth.forEach((box, owner) => {
    const distanceTo = distanceFrom(box)
    for (let at = 0; at < ANCHORS.length; at++) {
      const distance = distanceTo(at)
      if (distance >= nearest[at]) continue
      nearest[at] = distance
      owners[at] = owner
    }
  })
  const counts = truth.map(() => 0)
  for (const owner of owners) if (owner >= 0) counts[owner]++

  out.fill(0)
  for (let at = 0; at < ANCHORS.length; at++) {
    const owner = owners[at]
    out[at * TARGET_LENGTH + 1] = EMPTY_ANCHOR_WEIGHT
    if (owner < 0) continue
    const weights = [OBJECT_WEIGHT / counts[owner], OFFSETS_WEIGHT / counts[owner]]
    out.set([1, ...weights, ...offsetsBetween(ANCHORS[at], truth[owner])], at * TARGET_LENGTH)
  }
}

/** Below 1 for the anchors that may answer for `box`. */
function distanceFrom(box: Box): (anchor: number) => number {
  const side = clamp(Math.sqrt(areaOf(box)), ANCHOR_SIDES[0], ANCHOR_SIDES.at(-1)!)
  const bySize = ANCHOR_SIDES.map((anchorSide) => Math.abs(Math.log(anchorSide / side)) / NEAR_SIZE)
  const reachX = Math.max(NEAR_PIXELS, NEAR_SHARE * box.width)
  const reachY = Math.max(NEAR_PIXELS, NEAR_SHARE * box.height)
  return (anchor) => {
    const { x, y, width, height } = ANCHORS[anchor]
    return Math.max(
      bySize[anchor % ANCHOR_SIDES.length],
      Math.abs(x - box.x + (width - box.width) / 2) / reachX,
      Math.abs(y - box.y + (height - box.height) / 2) / reachY,
    )
  }
}

export function writeBoxTargets(boxes: readonly Box[], truth: readonly Box[], out: Float32Array) {
  out.fill(0)
  const weight = 1 / boxes.length
  boxes.forEach((box, at) => {
    const overlaps = truth.map((wanted) => overlap(box, wanted))
    const best = indexOfLargest(overlaps)
    const fit = ((overlaps[best] ?? 0) - POOR_OVERLAP) / (GOOD_OVERLAP - POOR_OVERLAP)
    const target =
      fit > 0
        ? [
            Math.min(fit, 1),
            weight,
            2 * OFFSETS_WEIGHT * weight,
            ...offsetsBetween(box, truth[best]),
          ]
        : [0, weight]
    out.set(target, at * TARGET_LENGTH)
  })
}
