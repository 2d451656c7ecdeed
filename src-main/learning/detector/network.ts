import {
  add,
  concat,
  log,
  mean,
  mul,
  relu,
  reshape,
  slice,
  tensor,
  transpose,
  type Tensor,
  type Tensor4D,
} from '@tensorflow/tfjs'
import { exportStage } from '../engine/export.ts'
import type { Scope } from '../engine/network.ts'
import type { Arrays } from '../engine/session.ts'
import { convolution, dense, dropout } from '../networks/layers.ts'
import {
  ANCHOR_SIDES,
  ANCHOR_STRIDE,
  ANSWER_LENGTH,
  PROPOSALS,
  VIEW,
  VIEW_CHANNELS,
  type DetectorFiles,
} from './layout.ts'
import { roiAlign } from './roi-align.ts'

// Faster R-CNN (Ren et al., 2015), small enough to train on a laptop's processor.

const FINE = { stride: 4, channels: 32 }
const COARSE = { stride: ANCHOR_STRIDE, channels: 48 }
const DEEP_CHANNELS = 64
const HEAD_WIDTH = 96

/** Few anchors hold an object, so they start at one in a hundred. */
const PRIOR_LOGIT = -4.5

/** In pixels. The head is told each box's size relative to this. */
const TYPICAL_SIDE = 24

const mapShape = ({ stride, channels }: typeof FINE) => [
  VIEW.height / stride,
  VIEW.width / stride,
  channels,
]

export const PICTURE_SHAPE = [VIEW.height, VIEW.width, VIEW_CHANNELS]

type Maps = Record<'fine' | 'coarse', Tensor4D>

export function backbone(scope: Scope, picture: Tensor4D): Maps {
  const halve = (name: string, x: Tensor4D, channels: number) =>
    relu(layer(scope.within(name), x, { channels, stride: 2 }))
  const residual = (name: string, x: Tensor4D): Tensor4D =>
    relu(add(x, layer(scope.within(name), x, { channels: x.shape[3] })))

  const fine = residual('fine', halve('toFine', halve('stem', picture, 16), FINE.channels))
  const middle = residual('middle', halve('toMiddle', fine, COARSE.channels))
  const deep = residual('deep', halve('toDeep', middle, DEEP_CHANNELS))
  const whole = dense(scope.within('whole'), mean(deep, [1, 2]), DEEP_CHANNELS)
  const deepest = residual('deepest', add(deep, reshape(whole, [-1, 1, 1, DEEP_CHANNELS])))
  const merged = add<Tensor4D>(middle, enlarge(scope.within('enlarge'), deepest, COARSE.channels))
  return {
    fine,
    coarse: relu(layer(scope.within('coarse'), merged, { channels: COARSE.channels })),
  }
}

/** The region proposal network: [batch, anchors, answer]. */
export function propose(scope: Scope, { coarse }: Maps): Tensor {
  const channels = ANCHOR_SIDES.length * ANSWER_LENGTH
  const answers = layer(scope.within('proposals'), coarse, { channels, size: 1 })
  const prior = tensor([PRIOR_LOGIT, 0, 0, 0, 0])
  return add(reshape(answers, [coarse.shape[0], -1, ANSWER_LENGTH]), prior)
}

/** The head: each box's answer, and its features averaged over the bins. */
export function judge(scope: Scope, { fine, coarse }: Maps, boxes: Tensor, dropoutRate = 0) {
  const [batch, count] = boxes.shape
  const bins = concat(
    [roiAlign(fine, boxes, FINE.stride), roiAlign(coarse, boxes, COARSE.stride)],
    2,
  )
  const sides = log(mul(slice(reshape(boxes, [-1, 4]), [0, 2], [-1, 2]), 1 / TYPICAL_SIDE))
  const features = dropout(scope, reshape(bins, [batch * count, -1]), dropoutRate)
  const seen = dense(scope.within('bins'), features, HEAD_WIDTH)
  const first = relu(add(seen, dense(scope.within('sides'), sides, HEAD_WIDTH)))
  const second = relu(dense(scope.within('hidden'), first, HEAD_WIDTH))
  const answers = dense(scope.within('answers'), second, ANSWER_LENGTH)
  return {
    answers: reshape(answers, [batch, count, ANSWER_LENGTH]),
    pooled: reshape(mean(bins, 1), [batch, count, -1]),
  }
}

export function exportDetector(weights: Arrays): DetectorFiles {
  const headInputs = { fine: mapShape(FINE), coarse: mapShape(COARSE), boxes: [PROPOSALS, 4] }
  return {
    proposer: exportStage({ picture: PICTURE_SHAPE }, weights, ({ picture }, scope) => {
      const maps = backbone(scope, picture as Tensor4D)
      return { ...maps, answers: propose(scope, maps) }
    }),
    head: exportStage(headInputs, weights, ({ boxes, ...maps }, scope) =>
      judge(scope, maps as Maps, boxes),
    ),
  }
}

function layer(scope: Scope, x: Tensor4D, shape: Parameters<typeof convolution>[2]): Tensor4D {
  const image = convolution(scope, x, shape)
  const bias = scope.weight('bias', [shape.channels])
  if (!scope.training) return add(image, bias)
  // As rows, which the engine adds to far faster.
  return reshape(add(reshape(image, [-1, shape.channels]), bias), image.shape)
}

/** Doubles a map's height and width: each cell's channels fill four cells. */
function enlarge(scope: Scope, x: Tensor4D, channels: number): Tensor4D {
  const [batch, height, width] = x.shape
  const cells = layer(scope, x, { channels: 4 * channels, size: 1 })
  const rows = transpose(reshape(cells, [batch * height, width, 2, 2 * channels]), [0, 2, 1, 3])
  return reshape(rows, [batch, 2 * height, 2 * width, channels])
}
