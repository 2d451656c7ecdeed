import { createRandom, type Random } from '../../signal/random.ts'
import { samplesOf } from '../engine/chunks.ts'
import { importWeights } from '../engine/export.ts'
import { createLearner } from '../engine/learner.ts'
import { mapValues } from '../engine/records.ts'
import { sizeOf } from '../engine/shape.ts'
import { byName } from '../engine/store.ts'
import { range } from '../../signal/statistics.ts'
import type { DetectorFiles } from './layout.ts'
import { writeLesson, type Example, type Variety } from './lesson.ts'
import { exportDetector } from './network.ts'
import { detectionObjective, type Emphasis } from './objective.ts'

export const BATCH_SIZE = 8

export interface Course extends Emphasis {
  /** Without it, training starts from chance. */
  start?: DetectorFiles
  steps: number
  learningRate: number
  variety: Variety
  /** The result lies this share of the way back to `start`, which steadies it on new pictures. */
  retreat?: number
  seed: number
  /** Gives the picture for one place in a batch. */
  nextExample(place: number, random: Random): Example
  onStep?(share: number, loss: number): void
}

const WEIGHT_DECAY = 0.1
const WARM_UP_STEPS = 20

/** The learning rate falls to zero over this last share of the steps. */
const COOLING_SHARE = 2 / 3

export async function fitDetector(course: Course): Promise<DetectorFiles> {
  const { start, steps, variety, seed, retreat = 0 } = course
  const first = start && { ...importWeights(start.proposer), ...importWeights(start.head) }
  const objective = detectionObjective(course)
  const learner = await createLearner({
    objective,
    batchSize: BATCH_SIZE,
    parts: 2,
    optimizer: 'muon',
    engine: 'onnx',
    weightDecay: WEIGHT_DECAY,
    seed,
    start: first,
  })
  const random = createRandom(seed)
  const batch = mapValues(objective.inputs, (shape) => new Float32Array(BATCH_SIZE * sizeOf(shape)))
  const samples = range(BATCH_SIZE).map((at) => samplesOf(objective.inputs, batch, at, at + 1))
  const warmUp = Math.min(WARM_UP_STEPS, steps / 10)
  try {
    for (let step = 0; step < steps; step++) {
      const lessons = samples.map((sample, place) =>
        writeLesson(course.nextExample(place, random), variety, random, sample),
      )
      const pace = Math.min(1, (step + 1) / warmUp, (1 - step / steps) / COOLING_SHARE)
      const { loss, answers } = await learner.step(batch, pace * course.learningRate)
      const length = answers.length / BATCH_SIZE
      lessons.forEach((remember, at) => remember(answers.subarray(at * length, (at + 1) * length)))
      course.onStep?.((step + 1) / steps, loss)
    }
    return exportDetector(
      mapValues(byName(learner.learned), (values, name) =>
        first ? values.map((value, at) => value + retreat * (first[name][at] - value)) : values,
      ),
    )
  } finally {
    learner.dispose()
  }
}

/** Deals every example once, in a new order each time round. */
export function dealer(examples: readonly Example[]): (random: Random) => Example {
  let deck: Example[] = []
  return (random) => {
    if (deck.length === 0) deck = random.shuffle([...examples])
    return deck.pop()!
  }
}
