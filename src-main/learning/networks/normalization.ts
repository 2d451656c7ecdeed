import {
  add,
  customGrad,
  div,
  mean,
  mul,
  reshape,
  sqrt,
  square,
  sub,
  sum,
  type GradSaveFunc,
  type Tensor,
} from '@tensorflow/tfjs'
import type { Scope } from '../engine/network.ts'

/** Keeps a constant feature from dividing by zero. */
const EPSILON = 1e-5

const inverseRoot = (x: Tensor) => div(1, sqrt(add(x, EPSILON)))

/** Standardises each channel, the last axis: by the batch in training, by past batches after it. */
export function batchNorm<T extends Tensor>(scope: Scope, x: T): T {
  const channels = x.shape.at(-1)!
  const gain = scope.weight('gain', [channels], { constant: 1 })
  const bias = scope.weight('bias', [channels])
  const runningMean = scope.statistic('mean', [channels], 0)
  const runningVariance = scope.statistic('variance', [channels], 1)
  if (!scope.training) {
    const scale = mul(gain, inverseRoot(runningVariance))
    return add(mul(x, scale), sub(bias, mul(runningMean, scale)))
  }

  const rows = reshape(x, [-1, channels])
  const count = rows.shape[0]
  const batchMean = mean(rows, 0)
  const centred = sub(rows, batchMean)
  const variance = mean(square(centred), 0)
  scope.observe('mean', batchMean)
  scope.observe('variance', variance)

  const normalize = customGrad((...inputs) => {
    const inverse = inverseRoot(variance)
    const scale = mul(gain, inverse)
    ;(inputs.at(-1) as GradSaveFunc)([centred, inverse, scale])
    return {
      value: add(mul(centred, scale), bias),
      gradFunc(dy, [centred, inverse, scale]) {
        const biasGradient = sum(dy, 0)
        const gainGradient = mul(sum(mul(dy, centred), 0), inverse)
        const slope = div(mul(gainGradient, inverse), count)
        const explained = add(mul(centred, slope), div(biasGradient, count))
        return [mul(sub(dy, explained), scale), gainGradient, biasGradient]
      },
    }
  })
  return reshape(normalize(rows, gain, bias), x.shape) as T
}

/** Standardises each row of [rows, width]. Each place on a leading axis has its own weights. */
export function layerNorm<T extends Tensor>(scope: Scope, x: T): T {
  const shape = [...x.shape.slice(0, -2), 1, x.shape.at(-1)!]
  const gain = scope.weight('gain', shape, { constant: 1 })
  return add(mul(standardize(x), gain), scope.weight('bias', shape))
}

const standardize = customGrad((x, save) => {
  const centred = sub(x as Tensor, mean(x as Tensor, -1, true))
  const inverse = inverseRoot(mean(square(centred), -1, true))
  const value = mul(centred, inverse)
  ;(save as GradSaveFunc)([value, inverse])
  return {
    value,
    gradFunc(dy, [value, inverse]) {
      const explained = add(mul(value, mean(mul(dy, value), -1, true)), mean(dy, -1, true))
      return mul(sub(dy, explained), inverse)
    },
  }
})

/** Scales the last axis to length one. */
export const unitLength = customGrad((x, save) => {
  const inverse = inverseRoot(sum(square(x as Tensor), -1, true))
  const value = mul(x as Tensor, inverse)
  ;(save as GradSaveFunc)([value, inverse])
  return {
    value,
    gradFunc: (dy, [value, inverse]) =>
      mul(sub(dy, mul(value, sum(mul(dy, value), -1, true))), inverse),
  }
})
