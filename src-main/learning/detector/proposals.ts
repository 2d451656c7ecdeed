import type { Box, Region } from '../../vocabulary.ts'
import { range } from '../../signal/statistics.ts'
import { boxAround, centreOf, clipBox, moveBox, suppress } from './boxes.ts'
import { ANCHOR_SIDES, ANCHOR_STRIDE, ANSWER_LENGTH, VIEW } from './layout.ts'

/** Row by row, with each place's sizes together. */
export const ANCHORS: readonly Box[] = range(VIEW.height / ANCHOR_STRIDE).flatMap((row) =>
  range(VIEW.width / ANCHOR_STRIDE).flatMap((column) =>
    ANCHOR_SIDES.map((side) =>
      boxAround((column + 0.5) * ANCHOR_STRIDE, (row + 0.5) * ANCHOR_STRIDE, side, side),
    ),
  ),
)

/** The anchors that go into non-maximum suppression, and the overlap that it allows. */
const CANDIDATES = 64
const MOST_OVERLAP = 0.7

/** In pixels of the view. */
const SMALLEST_SIDE = 2

/** The best `count` boxes among the proposal network's answers for one picture. */
export function bestProposals(answers: Float32Array, count: number): Region[] {
  const logits = new Float32Array(ANCHORS.length).map((_, at) => answers[at * ANSWER_LENGTH])
  const lowest = logits.toSorted().at(-CANDIDATES)!
  const candidates: Region[] = []
  logits.forEach((logit, at) => {
    if (logit >= lowest) candidates.push(regionFrom(ANCHORS[at], answers, at))
  })
  return suppress(candidates.filter(isSizeable), MOST_OVERLAP, count)
}

export const isSizeable = ({ width, height }: Box) => Math.min(width, height) >= SMALLEST_SIDE

/** What the answer at `index` makes of the box that it was given for. */
export function regionFrom(box: Box, answers: Float32Array, index: number): Region {
  const answer = answers.subarray(index * ANSWER_LENGTH, (index + 1) * ANSWER_LENGTH)
  const moved = clipBox(moveBox(box, answer.subarray(1)), VIEW)
  return { ...moved, score: 1 / (1 + Math.exp(-answer[0])) }
}

/** As the head takes a box. */
export function headInput(box: Box): number[] {
  const { x, y } = centreOf(box)
  return [x, y, box.width, box.height]
}
