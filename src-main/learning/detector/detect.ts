import type { Box, Frame, Region } from '../../vocabulary.ts'
import { openSession } from '../engine/session.ts'
import { range, sum } from '../statistics.ts'
import { areaOf, clipBox, overlap, suppress } from './boxes.ts'
import { heatOf } from './heat.ts'
import { PROPOSALS, type DetectorFiles } from './layout.ts'
import { bestProposals, headInput, isSizeable, regionFrom } from './proposals.ts'
import { intoView, outOfView, plainView, render, VIEW_LENGTH } from './view.ts'

export interface Detection {
  /** Best first, in frame pixels. */
  regions: Region[]
  /** AvgPool(RoIAlign) over the best regions, or over the whole frame when there is none. */
  embedding: Float32Array
}

export interface Detector {
  /** Calls may overlap. */
  detect(frame: Frame): Promise<Detection>
  dispose(): void
}

const LOWEST_SCORE = 0.05

/** Regions that overlap by more are one thing. */
const MOST_OVERLAP = 0.3

/** Those that overlap the best of them by this much have a say in its box. */
const VOTING_OVERLAP = 0.5

/** The regions that make the embedding. */
const EMBEDDED = { most: 4, lowestScore: 0.3 }

/** Nothing here may import TensorFlow.js, which is slow to load. */
export async function loadDetector(files: DetectorFiles): Promise<Detector> {
  // One picture's operations are too small to share between threads.
  const proposer = await openSession(files.proposer, 1)
  const head = await openSession(files.head, 1)

  async function detect(frame: Frame): Promise<Detection> {
    const view = plainView(frame)
    const picture = new Float32Array(VIEW_LENGTH)
    render(heatOf(frame), view, picture)
    const { answers, ...maps } = await proposer.run({ picture })
    const whole = intoView({ x: 0, y: 0, width: frame.width, height: frame.height }, view)
    const judge = (boxes: Box[]) => {
      const filled = range(PROPOSALS).flatMap((at) => headInput(boxes[at] ?? whole))
      return head.run({ ...maps, boxes: Float32Array.from(filled) })
    }

    const proposals = bestProposals(answers, PROPOSALS)
    const judged = await judge(proposals)
    const candidates = proposals.map((proposal, at) => {
      const region = regionFrom(proposal, judged.answers, at)
      return { ...region, score: Math.sqrt(region.score * proposal.score) }
    })
    const found = merged(candidates.filter(isSizeable))
    const best = found.filter(({ score }) => score >= EMBEDDED.lowestScore).slice(0, EMBEDDED.most)
    const shares = best.length > 0 ? best.map(({ score }) => score) : [1]
    return {
      regions: found
        .map((region) => ({ ...clipBox(outOfView(region, view), frame), score: region.score }))
        .filter((region) => areaOf(region) > 0),
      embedding: weightedMean((await judge(best)).pooled, shares),
    }
  }

  return {
    detect,
    dispose() {
      proposer.dispose()
      head.dispose()
    },
  }
}

/** Non-maximum suppression, after which each survivor takes the mean box of its supporters. */
function merged(candidates: Region[]): Region[] {
  const likely = candidates.filter(({ score }) => score >= LOWEST_SCORE)
  return suppress(likely, MOST_OVERLAP).map((winner) => {
    const voters = likely.filter((other) => overlap(winner, other) >= VOTING_OVERLAP)
    const votes = sum(voters.map(({ score }) => score ** 2))
    const mean = (key: keyof Box) => sum(voters.map((one) => one[key] * one.score ** 2)) / votes
    return { ...winner, x: mean('x'), y: mean('y'), width: mean('width'), height: mean('height') }
  })
}

/** Of the first rows of [proposals, features]. */
function weightedMean(rows: Float32Array, shares: number[]): Float32Array {
  const length = rows.length / PROPOSALS
  return new Float32Array(length).map(
    (_, feature) =>
      sum(shares.map((share, row) => share * rows[row * length + feature])) / sum(shares),
  )
}
