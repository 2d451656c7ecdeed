import { generateScene } from '../../acquisition/scenes/scene.ts'
import { fitDetector, type Course } from '../../learning/detector/fit.ts'
import { exampleOf } from '../../learning/detector/lesson.ts'
import { range } from '../../signal/statistics.ts'

/** Scenes wait in a pool, so that each is shown again once it has proposals. */
const POOL_SIZE = 256
const SHOWINGS = 4

/** Trains a detector from chance on generated scenes alone. */
export function pretrainDetector(steps: number, onStep?: Course['onStep']) {
  let [scenes, shown] = [0, 0]
  const newScene = () => exampleOf(generateScene(scenes++))
  const pool = range(POOL_SIZE).map(newScene)
  return fitDetector({
    steps,
    learningRate: 0.004,
    variety: { zoom: 1.25, turning: 0.2 },
    dropout: 0,
    boxWeight: 1,
    seed: 1,
    nextExample(_, random) {
      if (++shown % SHOWINGS === 0) pool[scenes % POOL_SIZE] = newScene()
      return pool[random.below(POOL_SIZE)]
    },
    onStep,
  })
}
