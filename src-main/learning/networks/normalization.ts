import {
  add,
  customGrad,
  div,
  matMul,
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

/** Standardises each column of [streams, width, columns]. Each stream has its own weights. */
export function layerNorm<T extends Tensor>(scope: Scope, x: T): T {
  const shape = x.shape.with(-1, 1)
  const gain = scope.weight('gain', shape, { constant: 1 })
  return normalizeColumns(x, gain, scope.weight('bias', shape)) as T
}

const normalizeColumns = customGrad((...inputs) => {
  const [x, gain, bias, save] = inputs as [Tensor, Tensor, Tensor, GradSaveFunc]
  const centred = sub(x, mean(x, -2, true))
  const inverse = inverseRoot(mean(square(centred), -2, true))
  const standard = mul(centred, inverse)
  save([standard, inverse, gain])
  return {
    value: add(mul(standard, gain), bias),
    gradFunc(dy, [standard, inverse, gain]) {
      const shares = div(gain, gain.shape.at(-2)!)
      const meanWithGain = (values: Tensor) => matMul(shares, values, true)
      const aligned = mul(dy, standard)
      const explained = add(mul(standard, meanWithGain(aligned)), meanWithGain(dy))
      return [
        mul(sub(mul(dy, gain), explained), inverse),
        sum(aligned, -1, true),
        sum(dy, -1, true),
      ]
    },
  }
})

/** Scales each column to length one. */
export const unitLength = customGrad((x, save) => {
  const inverse = inverseRoot(sum(square(x as Tensor), -2, true))
  const value = mul(x as Tensor, inverse)
  ;(save as GradSaveFunc)([value, inverse])
  return {
    value,
    gradFunc: (dy, [value, inverse]) =>
      mul(sub(dy, mul(value, sum(mul(dy, value), -2, true))), inverse),
  }
})
