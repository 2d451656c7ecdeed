import { onTestFinished } from 'vitest'
import { createTrainer } from '../../../src-main/learning/engine/trainer.ts'
import { batchFor } from './fixtures.ts'

/** A trainer that lasts as long as the test. */
export async function trainerFor(network, options = {}) {
  const defaults = { batchSize: 12, optimizer: 'adam', engine: 'onnx', seed: 1 }
  const trainer = await createTrainer({ network, ...defaults, ...options })
  onTestFinished(trainer.dispose)
  return trainer
}

/** Trains on a new batch each step. */
export async function trained(
  network,
  { steps = 5, learningRate = 0.01, batchSize = 12, ...options } = {},
) {
  const trainer = await trainerFor(network, { batchSize, ...options })
  const losses = []
  for (let step = 0; step < steps; step++) {
    losses.push((await trainer.step(batchFor(network, batchSize, 10 * step), learningRate)).loss)
  }
  return { trainer, losses }
}
