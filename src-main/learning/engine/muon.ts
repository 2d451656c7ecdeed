import { add, div, eye, matMul, mul, sqrt, square, sum, type Tensor } from '@tensorflow/tfjs'
import type { Compiler } from './compiler.ts'
import { createOptimizer } from './optimizers.ts'
import { sizeOf } from './shape.ts'
import type { Store } from './store.ts'

const MOMENTUM = 0.9

/** A layer with fewer inputs or outputs is left to Adam, as are biases. */
const FEWEST_ROWS = 24

/** The size of Adam's usual move, so that one learning rate serves both. */
const MOVE_RMS = 0.2

/** Newton–Schulz steps with this quintic take every singular value to about one. */
const QUINTIC = { linear: 3.4445, cubic: -4.775, quintic: 2.0315 }
const ROUNDS = 4

/**
 * Muon (Jordan et al., 2024): each matrix moves along its momentum made orthogonal, so that weak
 * directions are learned as fast as strong ones.
 */
export async function createMuon(compiler: Compiler, weights: Store) {
  const layers = weights.entries.map(({ slot, view }) => {
    const columns = slot.shape.at(-1) ?? 1
    const start = (view.byteOffset - weights.values.byteOffset) / view.BYTES_PER_ELEMENT
    return { name: slot.name, view, start, shape: [sizeOf(slot.shape) / columns, columns] }
  })
  const isMatrix = ({ shape }: { shape: number[] }) => Math.min(...shape) >= FEWEST_ROWS
  const matrices = layers
    .filter(isMatrix)
    .map((layer) => ({ ...layer, momentum: new Float32Array(layer.view.length) }))
  const others = layers
    .filter((layer) => !isMatrix(layer))
    .map((layer) => ({ ...layer, adam: createOptimizer('adam', layer.view) }))
  const [program] = await compiler.fixed(
    Object.fromEntries(matrices.map(({ name, shape }) => [name, shape])),
    (inputs) =>
      Object.fromEntries(matrices.map(({ name }) => [`move:${name}`, orthogonal(inputs[name])])),
    1,
  )

  /** Overwrites `gradients`. */
  async function update(gradients: Float32Array, learningRate: number): Promise<void> {
    const partOf = ({ start, view }: (typeof layers)[number]) =>
      gradients.subarray(start, start + view.length)
    for (const layer of others) layer.adam(partOf(layer), learningRate)
    const directions = matrices.map((layer) => [
      layer.name,
      lookAhead(layer.momentum, partOf(layer)),
    ])
    const moves = await program.run(Object.fromEntries(directions))
    for (const { name, view, shape } of matrices) {
      const stride = learningRate * MOVE_RMS * Math.sqrt(Math.max(...shape))
      createOptimizer('sgd', view)(moves[`move:${name}`], stride)
    }
  }

  return { update, dispose: program.dispose }
}

/** Adds the gradient to the momentum, and turns it into Nesterov's direction. */
function lookAhead(momentum: Float32Array, gradient: Float32Array): Float32Array {
  for (let at = 0; at < momentum.length; at++) {
    momentum[at] = MOMENTUM * momentum[at] + gradient[at]
    gradient[at] += MOMENTUM * momentum[at]
  }
  return gradient
}

/** The rounds work on the small Gram matrix, so the large one is multiplied only twice. */
function orthogonal(matrix: Tensor): Tensor {
  const isTall = matrix.shape[0] >= matrix.shape[1]!
  const squaredNorm = add(sum(square(matrix)), 1e-20)
  let gram = div(matMul(matrix, matrix, isTall, !isTall), squaredNorm)
  const identity = eye(gram.shape[0])
  let factor = div(identity, sqrt(squaredNorm))
  for (let round = 0; round < ROUNDS; round++) {
    const higher = add(mul(gram, QUINTIC.cubic), mul(matMul(gram, gram), QUINTIC.quintic))
    const step = add(mul(identity, QUINTIC.linear), higher)
    factor = matMul(step, factor)
    gram = matMul(step, matMul(gram, step))
  }
  return isTall ? matMul(matrix, factor) : matMul(factor, matrix)
}
