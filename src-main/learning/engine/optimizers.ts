import type { Optimizer } from '../../vocabulary.ts'

/** Moves the weights that it was made for, in place. */
export type Update = (gradients: Float32Array, learningRate: number) => void

// PyTorch's defaults, so that learning rates carry over.
const ADAM = { meanDecay: 0.9, squareDecay: 0.999, epsilon: 1e-8 }
const ADADELTA = { decay: 0.9, epsilon: 1e-6 }

export function createOptimizer(optimizer: Optimizer, weights: Float32Array): Update {
  return { adam, sgd, adadelta }[optimizer](weights)
}

function sgd(weights: Float32Array): Update {
  return (gradients, learningRate) => {
    for (let at = 0; at < weights.length; at++) weights[at] -= learningRate * gradients[at]
  }
}

/** Kingma and Ba, 2015. */
function adam(weights: Float32Array): Update {
  const means = new Float32Array(weights.length)
  const squares = new Float32Array(weights.length)
  let steps = 0
  return (gradients, learningRate) => {
    const { meanDecay, squareDecay, epsilon } = ADAM
    steps++
    const stride = learningRate / (1 - meanDecay ** steps)
    const squareScale = 1 / (1 - squareDecay ** steps)
    for (let at = 0; at < weights.length; at++) {
      const gradient = gradients[at]
      const mean = meanDecay * means[at] + (1 - meanDecay) * gradient
      const square = squareDecay * squares[at] + (1 - squareDecay) * gradient * gradient
      means[at] = mean
      squares[at] = square
      weights[at] -= (stride * mean) / (Math.sqrt(square * squareScale) + epsilon)
    }
  }
}

/** Zeiler, 2012. Its natural learning rate is 1. */
function adadelta(weights: Float32Array): Update {
  const gradientSquares = new Float32Array(weights.length)
  const moveSquares = new Float32Array(weights.length)
  return (gradients, learningRate) => {
    const { decay, epsilon } = ADADELTA
    for (let at = 0; at < weights.length; at++) {
      const gradient = gradients[at]
      gradientSquares[at] = decay * gradientSquares[at] + (1 - decay) * gradient * gradient
      const move =
        gradient * Math.sqrt((moveSquares[at] + epsilon) / (gradientSquares[at] + epsilon))
      moveSquares[at] = decay * moveSquares[at] + (1 - decay) * move * move
      weights[at] -= learningRate * move
    }
  }
}
