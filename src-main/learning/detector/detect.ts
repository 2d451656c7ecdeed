import type { Box, Frame, Region } from '../../vocabulary.ts'
import { openSession } from '../engine/session.ts'
import { range, sum } from '../../signal/statistics.ts'
import { areaOf, clipBox } from './boxes.ts'
import { consensus } from './consensus.ts'
import { heatOf, type Heat } from './heat.ts'
import { PROPOSALS, type DetectorFiles } from './layout.ts'
import { bestProposals, headInput, isSizeable, regionFrom } from './proposals.ts'
import {
  everyView,
  intoView,
  outOfView,
  plainView,
  render,
  VIEW_LENGTH,
  type View,
} from './view.ts'

export interface Detection {
  /** Best first, in frame pixels. */
  regions: Region[]
  /** AvgPool(RoIAlign) over the best regions, or over the whole frame when there is none. */
  embedding: Float32Array
}

/** Calls may overlap. */
export interface Detector {
  /** One look at the frame. Saved models learn from this, so what it gives must not change. */
  detect(frame: Frame): Promise<Detection>
  /** The regions that eight looks agree on: surer than `detect`'s, and that much slower. */
  examine(frame: Frame): Promise<Region[]>
  dispose(): void
}

/** The regions that make the embedding. */
const EMBEDDED = { most: 4, lowestScore: 0.3 }

export const embeddedRegions = (regions: Region[]) =>
  regions.slice(0, EMBEDDED.most).filter(({ score }) => score >= EMBEDDED.lowestScore)

/** Nothing here may import TensorFlow.js, which is slow to load. */
export async function loadDetector(files: DetectorFiles): Promise<Detector> {
  // One picture's operations are too small to share between threads.
  const proposer = await openSession(files.proposer, 1)
  const head = await openSession(files.head, 1)

  /** `found` is in frame pixels. `judge` runs the head on other boxes of the view. */
  async function look(heat: Heat, view: View) {
    const picture = new Float32Array(VIEW_LENGTH)
    render(heat, view, picture)
    const { answers, ...maps } = await proposer.run({ picture })
    const whole = intoView({ x: 0, y: 0, width: heat.width, height: heat.height }, view)
    const judge = (boxes: Box[]) => {
      const filled = range(PROPOSALS).flatMap((at) => headInput(boxes[at] ?? whole))
      return head.run({ ...maps, boxes: Float32Array.from(filled) })
    }
    const proposals = bestProposals(answers, PROPOSALS)
    const judged = await judge(proposals)
    const found = proposals.flatMap((proposal, at) => {
      const region = regionFrom(proposal, judged.answers, at)
      const box = clipBox(outOfView(region, view), heat)
      const score = Math.sqrt(region.score * proposal.score)
      return isSizeable(region) && areaOf(box) > 0 ? [{ ...box, score }] : []
    })
    return { found, judge }
  }

  return {
    async detect(frame) {
      const view = plainView(frame)
      const { found, judge } = await look(heatOf(frame), view)
      const regions = consensus([found])
      const best = embeddedRegions(regions)
      const { pooled } = await judge(best.map((region) => intoView(region, view)))
      const shares = best.length > 0 ? best.map(({ score }) => score) : [1]
      return { regions, embedding: weightedMean(pooled, shares) }
    },

    async examine(frame) {
      const heat = heatOf(frame)
      const byView = []
      for (const view of everyView(frame)) byView.push((await look(heat, view)).found)
      return consensus(byView)
    },

    dispose() {
      proposer.dispose()
      head.dispose()
    },
  }
}

/** Of the first rows of [proposals, features]. */
function weightedMean(rows: Float32Array, shares: number[]): Float32Array {
  const length = rows.length / PROPOSALS
  return new Float32Array(length).map(
    (_, feature) =>
      sum(shares.map((share, row) => share * rows[row * length + feature])) / sum(shares),
  )
}
