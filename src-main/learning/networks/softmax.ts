import {
  customGrad,
  div,
  exp,
  matMul,
  mul,
  ones,
  reshape,
  softmax,
  sub,
  sum,
  type GradSaveFunc,
  type Tensor,
} from '@tensorflow/tfjs'

type Operation = (x: Tensor) => Tensor

/** Gives a softmax a short gradient. `total` sums along the softmax's axis. */
function withGradient(forward: Operation, total: Operation): Operation {
  return customGrad((x, save) => {
    const value = forward(x as Tensor)
    ;(save as GradSaveFunc)([value])
    return { value, gradFunc: (dy, [value]) => mul(sub(dy, total(mul(dy, value))), value) }
  })
}

/** Each row's sum, in every place of the row. On short rows this is quicker than a broadcast. */
function rowSums(x: Tensor): Tensor {
  const length = x.shape.at(-1)!
  return reshape(matMul(reshape(x, [-1, length]), ones([length, length])), x.shape)
}

const columnSums = (x: Tensor) => sum(x, -2, true)

export const rowSoftmax = withGradient((x) => softmax(x), rowSums)

/** For small values only, since nothing keeps their powers from overflowing. */
export const columnSoftmax = withGradient((x) => {
  const powers = exp(x)
  return mul(powers, div(1, columnSums(powers)))
}, columnSums)
