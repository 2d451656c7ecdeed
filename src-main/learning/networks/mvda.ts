import {
  add,
  greater,
  matMul,
  mul,
  reshape,
  unstack,
  where,
  type Tensor,
  type Tensor2D,
} from '@tensorflow/tfjs'
import { exportNetwork } from '../engine/export.ts'
import type { Network, Scope } from '../engine/network.ts'
import type { Arrays } from '../engine/session.ts'
import type { ViewHead } from '../mvda/head.ts'
import { stack, transpose } from '../mvda/pca.ts'
import { range } from '../../signal/statistics.ts'
import type { Linear } from '../training/discriminant.ts'

export interface FittedView extends ViewHead {
  /** A trained network that turns the view's input into its features. */
  extractor?: { shape: number[]; weights: Arrays; features(scope: Scope, x: Tensor): Tensor }
}

/** Keeps a class's contest with itself from being its worst. */
const NO_CONTEST = 1e4

/** A class lies near a margin of 1. This brings its logit within reach of calibration. */
const MARGIN_SCALE = 8

/**
 * The ONNX file of a fitted `mvda` model. Each `view<n>` is projected to the common space and on to
 * the SVMs' margins, which are summed with `weight<n>`. A class's logit is its worst margin.
 */
export function exportMvda(views: FittedView[], classes: number): Uint8Array {
  const network: Network = {
    inputs: Object.fromEntries(
      views.flatMap(({ extractor, toCommon }, at) => [
        [`view${at}`, extractor?.shape ?? [toCommon.weights[0].length]],
        [`weight${at}`, [1]],
      ]),
    ),
    classes,
    forward(inputs, scope) {
      const parts = views.map(({ extractor, toCommon, toMargins }, at) => {
        const [own, input] = [scope.within(`view${at}`), inputs[`view${at}`]]
        const features = extractor?.features(own, input) ?? input
        const common = applyMap(own.within('common'), features, toCommon)
        return mul(applyMap(own.within('margins'), common, toMargins), inputs[`weight${at}`])
      })
      const margins = parts.reduce((a, b) => add(a, b), scope.weight('diagonal', [classes ** 2]))
      const byRival = unstack(reshape(mul(margins, MARGIN_SCALE), [-1, classes, classes]), 2)
      return { logits: byRival.reduce((a, b) => where(greater(a, b), b, a)) as Tensor2D }
    },
  }
  const diagonal = range(classes ** 2).map((at) => (at % (classes + 1) === 0 ? NO_CONTEST : 0))
  const weights = views.flatMap(({ extractor, toCommon, toMargins }, at) =>
    Object.entries({
      ...extractor?.weights,
      ...weightsOf('common', toCommon),
      ...weightsOf('margins', toMargins),
    }).map(([name, values]) => [`view${at}/${name}`, values]),
  )
  return exportNetwork(network, {
    ...Object.fromEntries(weights),
    diagonal: Float32Array.from(diagonal),
  })
}

function applyMap(scope: Scope, x: Tensor, { weights }: Linear): Tensor {
  const kernel = scope.weight('kernel', [weights[0].length, weights.length])
  return add(matMul(x, kernel), scope.weight('bias', [weights.length]))
}

const weightsOf = (name: string, { weights, biases }: Linear) => ({
  [`${name}/kernel`]: transpose(stack(weights)).values,
  [`${name}/bias`]: Float32Array.from(biases),
})
