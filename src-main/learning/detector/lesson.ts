import type { Random } from '../../signal/random.ts'
import type { Box, Frame } from '../../vocabulary.ts'
import type { Arrays } from '../engine/session.ts'
import { clamp } from '../../signal/statistics.ts'
import { areaOf, boxAround, centreOf, clipBox, moveBox } from './boxes.ts'
import { heatOf, type Heat } from './heat.ts'
import { PROPOSALS, VIEW } from './layout.ts'
import { bestProposals, headInput, isSizeable } from './proposals.ts'
import { writeAnchorTargets, writeBoxTargets } from './targets.ts'
import { intoView, outOfView, plainView, render, type View } from './view.ts'

/** A picture to learn from. Boxes are in frame pixels. */
export interface Example {
  heat: Heat
  boxes: Box[]
  /**
   * What the proposal network made of it when it was last shown. The head learns from these, which
   * saves running the backbone twice in each step.
   */
  proposals: Box[]
}

export function exampleOf({ frame, boxes }: { frame: Frame; boxes: Box[] }): Example {
  return { heat: heatOf(frame), boxes, proposals: [] }
}

/** How much the views of a picture differ. */
export interface Variety {
  /** The largest factor either way. */
  zoom: number
  /** The share of views that are turned or upside down. */
  turning: number
}

/** As logarithms, either way. */
const STRETCH = 0.15
const GAMMA = 0.3
const GAIN = 0.12

/** In shares of the frame. */
const SHIFT = 0.2

/** Less of a box than this counts as out of the view. */
const LEAST_SEEN = 0.35

/** The rest of the head's boxes are the wanted ones, shaken. */
const OWN_PROPOSALS = 10
const SHAKE = [0.3, 0.3, 0.55, 0.55]

/**
 * Fills one sample of a batch with a random view of an example. The result takes the proposal
 * network's answers for that sample.
 */
export function writeLesson(example: Example, variety: Variety, random: Random, sample: Arrays) {
  const view = randomView(example, variety, random)
  render(example.heat, view, sample.picture)
  const truth = seenIn(view, example.boxes)
  writeAnchorTargets(truth, sample.anchorTargets)

  const boxes = seenIn(view, example.proposals)
  while (boxes.length < PROPOSALS) {
    const isNear = truth.length > 0 && (boxes.length >= OWN_PROPOSALS || random.uniform() < 0.5)
    const start = isNear ? truth[random.below(truth.length)] : randomBox(random)
    const offsets = SHAKE.map((spread) => spread * random.normal())
    const shaken = clipBox(moveBox(start, offsets), VIEW)
    if (isSizeable(shaken)) boxes.push(shaken)
  }
  sample.boxes.set(boxes.flatMap(headInput))
  writeBoxTargets(boxes, truth, sample.boxTargets)

  return (answers: Float32Array): void => {
    example.proposals = bestProposals(answers, OWN_PROPOSALS).map((box) => outOfView(box, view))
  }
}

function seenIn(view: View, boxes: Box[]): Box[] {
  return boxes.flatMap((box) => {
    const whole = intoView(box, view)
    const seen = clipBox(whole, VIEW)
    return isSizeable(seen) && areaOf(seen) >= LEAST_SEEN * areaOf(whole) ? [seen] : []
  })
}

function randomBox(random: Random): Box {
  const side = 8 * 10 ** random.uniform()
  return boxAround(VIEW.width * random.uniform(), VIEW.height * random.uniform(), side, side)
}

function randomView({ heat, boxes }: Example, variety: Variety, random: Random): View {
  const swing = (reach: number) => reach * (2 * random.uniform() - 1)
  const sign = (chance: number) => (random.uniform() < chance ? -1 : 1)
  const plain = plainView(heat)
  const zoom = plain.zoomX * variety.zoom ** swing(1)
  const stretch = Math.exp(swing(STRETCH))
  let [x, y] = [plain.x + swing(SHIFT * heat.width), plain.y + swing(SHIFT * heat.height)]
  if (boxes.length > 0) {
    // One box always stays in sight.
    const kept = centreOf(boxes[random.below(boxes.length)])
    const reach = (0.42 * VIEW.height) / zoom
    x = clamp(x, kept.x - reach, kept.x + reach)
    y = clamp(y, kept.y - reach, kept.y + reach)
  }
  return {
    x,
    y,
    zoomX: sign(0.5) * zoom * stretch,
    zoomY: (sign(variety.turning) * zoom) / stretch,
    isTransposed: random.uniform() < variety.turning,
    gamma: Math.exp(swing(GAMMA)),
    gain: Math.exp(swing(GAIN)),
  }
}
