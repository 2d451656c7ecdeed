import {
  add,
  mul,
  sigmoid,
  softplus,
  split,
  sqrt,
  square,
  sub,
  sum,
  div,
  type Tensor,
  type Tensor4D,
} from '@tensorflow/tfjs'
import type { Objective } from '../engine/network.ts'
import { PROPOSALS } from './layout.ts'
import { backbone, judge, PICTURE_SHAPE, propose } from './network.ts'
import { ANCHORS } from './proposals.ts'
import { TARGET_LENGTH } from './targets.ts'

/** Box errors below this count as squares, and larger ones as they are. */
const SMALL_ERROR = 0.1

export interface Emphasis {
  /** The share of the head's features that each step hides. */
  dropout: number
  /** Multiplies the loss on where the boxes lie. */
  boxWeight: number
}

/** Both stages learn at once. The answers are the proposal network's. */
export function detectionObjective({ dropout, boxWeight }: Emphasis): Objective {
  return {
    inputs: {
      picture: PICTURE_SHAPE,
      anchorTargets: [ANCHORS.length, TARGET_LENGTH],
      boxes: [PROPOSALS, 4],
      boxTargets: [PROPOSALS, TARGET_LENGTH],
    },
    evaluate({ picture, anchorTargets, boxes, boxTargets }, scope) {
      const maps = backbone(scope, picture as Tensor4D)
      const answers = propose(scope, maps)
      const first = stageLoss(answers, anchorTargets, { isFocal: true, boxWeight })
      const judged = judge(scope, maps, boxes, dropout)
      const second = stageLoss(judged.answers, boxTargets, { isFocal: false, boxWeight })
      return { loss: div(add(first, second), picture.shape[0]), answers }
    },
  }
}

/**
 * The targets carry their own weights, so nothing here divides by a count that may be zero. A focal
 * loss (Lin et al., 2017) keeps the many easy anchors from drowning the few hard ones.
 */
function stageLoss(
  answers: Tensor,
  targets: Tensor,
  { isFocal, boxWeight }: { isFocal: boolean; boxWeight: number },
): Tensor {
  const [logit, offsets] = split(answers, [1, 4], 2)
  const [score, scoreWeight, offsetWeight, wanted] = split(targets, [1, 1, 1, 4], 2)
  const entropy = sub(softplus(logit), mul(logit, score))
  const scoreLoss = isFocal ? mul(entropy, square(sub(sigmoid(logit), score))) : entropy
  const offsetLoss = sqrt(add(square(sub(offsets, wanted)), SMALL_ERROR ** 2))
  return add(sum(mul(scoreLoss, scoreWeight)), sum(mul(offsetLoss, mul(offsetWeight, boxWeight))))
}
