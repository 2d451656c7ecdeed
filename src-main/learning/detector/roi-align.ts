import {
  abs,
  add,
  matMul,
  mul,
  relu,
  reshape,
  split,
  sub,
  tensor,
  transpose,
  type Tensor,
  type Tensor4D,
} from '@tensorflow/tfjs'
import { range } from '../../signal/statistics.ts'

/** A box is cut into this many bins each way. */
export const BINS = 5

/** Where a bin is sampled, each way, in shares of its side. */
const SAMPLES = [0.25, 0.75]

/** The box is widened, since a hot spot is told from what lies around it. */
const CONTEXT = 1.5

/**
 * RoIAlign (He et al., 2017). Bilinear sampling is linear in the map and separable, so it is two
 * matrix products, and those have gradients.
 *
 * `map` is [batch, height, width, channels], `stride` pixels a cell. `boxes` is [batch, boxes, 4]:
 * centre x, centre y, width and height. Gives [batch × boxes, bins², channels].
 */
export function roiAlign(map: Tensor4D, boxes: Tensor, stride: number): Tensor {
  const [batch, rows, columns, channels] = map.shape
  const count = batch * boxes.shape[1]!
  const [x, y, width, height] = split(reshape(mul(boxes, 1 / stride), [count, 4, 1]), 4, 1)
  const down = reshape(binWeights(y, height, rows), [batch, -1, rows])
  const byRow = reshape(transpose(map, [0, 1, 3, 2]), [batch, rows, channels * columns])
  const strips = reshape(matMul(down, byRow), [count, BINS * channels, columns])
  const bins = matMul(binWeights(x, width, columns), strips, false, true)
  return reshape(bins, [count, BINS * BINS, channels])
}

/** Each cell's share in each bin along one axis: [boxes, 1, 1] → [boxes, bins, cells]. */
function binWeights(centre: Tensor, side: Tensor, cells: number): Tensor {
  const middles = tensor(range(cells).map((cell) => cell + 0.5))
  const [first, second] = SAMPLES.map((sample) => {
    const shares = range(BINS).map((bin) => CONTEXT * ((bin + sample) / BINS - 0.5))
    const places = add(centre, mul(side, tensor(shares, [BINS, 1])))
    return relu(sub(1, abs(sub(places, middles))))
  })
  return mul(add(first, second), 0.5)
}
