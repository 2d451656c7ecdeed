import type { Box, Region } from '../../vocabulary.ts'
import { largest, mean, sum } from '../../signal/statistics.ts'
import { bestFirst, overlap, suppress } from './boxes.ts'

const LOWEST_SCORE = 0.05

/** Regions that overlap by more are one thing. */
const MOST_OVERLAP = 0.4

/** Those that overlap the best of them by this much speak for it. */
const AGREEING_OVERLAP = 0.65

/**
 * Non-maximum suppression over what each view of a frame found. A survivor takes the mean box of
 * its supporters, and the mean over the views of their best score.
 */
export function consensus(byView: Region[][]): Region[] {
  const likely = byView.map((regions) => regions.filter(isLikely))
  const merged = suppress(likely.flat(), MOST_OVERLAP).map((winner) => {
    const supporters = likely.map((regions) =>
      regions.filter((other) => overlap(winner, other) >= AGREEING_OVERLAP),
    )
    const scores = supporters.map((regions) => largest([0, ...regions.map(({ score }) => score)]))
    return { ...meanBox(supporters.flat()), score: mean(scores) }
  })
  return merged.filter(isLikely).sort(bestFirst)
}

const isLikely = ({ score }: Region) => score >= LOWEST_SCORE

function meanBox(regions: Region[]): Box {
  const votes = sum(regions.map(({ score }) => score ** 2))
  const meanOf = (key: keyof Box) => sum(regions.map((one) => one[key] * one.score ** 2)) / votes
  return { x: meanOf('x'), y: meanOf('y'), width: meanOf('width'), height: meanOf('height') }
}
