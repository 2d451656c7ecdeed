import type { Random } from '../../signal/random.ts'
import { blend, joined } from './arrays.ts'
import { checkLengths, samplesOf } from './chunks.ts'
import type { Compiler } from './compiler.ts'
import { trainingStep } from './computations.ts'
import { offloading } from './gpu/offload.ts'
import { gpuProviders, openDevice } from './gpu/process.ts'
import type { Objective } from './network.ts'
import { feedShapes, inputShapes, type Slot } from './scope.ts'
import type { Arrays } from './session.ts'
import { createStore, draw, feedsOf } from './store.ts'

interface StepperOptions {
  compiler: Compiler
  objective: Objective
  /** Found for a batch of one part. */
  slots: readonly Slot[]
  batchSize: number
  parts: number
  /** Views of the weights and statistics, which each run reads afresh. */
  state: Arrays
}

interface StepResult {
  loss: number
  answers: Float32Array
  /** In the order of the weights. */
  gradients: Float32Array
  /** In the order of the statistics. */
  observed: Float32Array
}

export interface Stepper {
  drawMasks(random: Random): void
  run(batch: Arrays): Promise<StepResult>
  dispose(): void
}

/**
 * Finds a batch's loss and gradients, its parts side by side. That is nearly twice as fast on two
 * cores, where splitting each small operation between them gains nothing.
 */
export async function createStepper(options: StepperOptions): Promise<Stepper> {
  const { compiler, objective, slots, batchSize, parts, state } = options
  const partSize = batchSize / parts
  const shapes = { ...inputShapes(objective, partSize), ...feedShapes(slots) }
  const programs = await compiler.fixed(shapes, trainingStep(objective, slots), parts)
  const masks = programs.map(() => createStore(slots, 'mask'))
  const feeds = masks.map(({ entries }) => ({ ...state, ...feedsOf(entries) }))
  const [{ onnx }] = programs
  const runner = offloading(
    (feeds) => Promise.all(programs.map((program, part) => program.run(feeds[part]))),
    onnx ? gpuProviders().map((provider) => () => openDevice(provider, onnx, shapes)) : [],
  )

  return {
    drawMasks: (random) => masks.forEach((store) => draw(store, random)),
    async run(batch) {
      checkLengths(objective.inputs, batch, batchSize)
      feeds.forEach((feed, part) => {
        const samples = samplesOf(objective.inputs, batch, part * partSize, (part + 1) * partSize)
        Object.assign(feed, samples)
      })
      const results = await runner.run(feeds)
      const meanOf = (name: string) =>
        average(results.map((result) => result[name] ?? new Float32Array()))
      return {
        loss: meanOf('loss')[0],
        answers: joined(results.map((result) => result.answers)),
        gradients: meanOf('gradients'),
        observed: meanOf('observed'),
      }
    },
    dispose: () => [runner, ...programs].forEach((one) => one.dispose()),
  }
}

/** Overwrites the first array. */
function average([mean, ...others]: Float32Array[]): Float32Array {
  others.forEach((other, index) => blend(mean, other, 1 / (index + 2)))
  return mean
}
