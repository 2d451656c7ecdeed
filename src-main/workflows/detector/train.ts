import { resolve } from 'node:path'
import { generateScene } from '../../acquisition/scenes/scene.ts'
import { activateDetector } from '../../history/detectors.ts'
import { loadDetector } from '../../learning/detector/detect.ts'
import { BATCH_SIZE, dealer, fitDetector } from '../../learning/detector/fit.ts'
import type { DetectorFiles } from '../../learning/detector/layout.ts'
import { exampleOf, type Example } from '../../learning/detector/lesson.ts'
import { clamp, range, sum } from '../../signal/statistics.ts'
import type { Reading } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { activeDetectorDigest, detectorFiles, detectorStatus } from './detectors.ts'
import { correctedExamples, examplesInFolder } from './examples.ts'
import { shippedDetector } from './shipped.ts'

export interface DetectorOptions {
  /** Without it, the workspace's corrected frames are learned. */
  folder?: string
  reading: Reading
  /** How often each picture is shown. */
  epochs?: number
  seed: number
}

const STEPS = { aPicture: 14, fewest: 150, most: 2400 }

/** Part of each batch rehearses what the detector already knew. */
const REHEARSED = { places: 3, scenes: 600, lowestScore: 0.4 }

/** A folder with fewer is taken as corrections, rather than a fair sample of the job. */
const ENOUGH_PICTURES = 40

/** A few pictures are to be followed closely, and soon. */
const CORRECTING = {
  learningRate: 0.003,
  dropout: 0,
  boxWeight: 1,
  variety: { zoom: 1.2, turning: 0.1 },
}

/** Faster or longer training than this learns the slips in the boxes by heart. */
const GENERALISING = {
  learningRate: 0.0005,
  retreat: 0.25,
  dropout: 0.3,
  boxWeight: 2.5,
  variety: { zoom: 1.35, turning: 0.5 },
}

/** A folder starts from the shipped detector, and corrections from the one in use. */
export async function trainDetector(
  { workspace, progress }: TaskContext,
  options: DetectorOptions,
) {
  const started = performance.now()
  const { folder, reading, epochs, seed } = options
  const examples = folder
    ? examplesInFolder(folder, reading, progress)
    : correctedExamples(workspace)
  const start = folder
    ? shippedDetector().files
    : detectorFiles(workspace, activeDetectorDigest(workspace))

  progress({ stage: 'Training the detector', share: 0 })
  const ownPlaces = BATCH_SIZE - REHEARSED.places
  const steps = epochs
    ? Math.ceil((epochs * examples.length) / ownPlaces)
    : clamp(STEPS.aPicture * examples.length, STEPS.fewest, STEPS.most)
  const own = dealer(examples)
  const old = dealer(await rehearsal(start, Math.min(steps, REHEARSED.scenes)))
  const files = await fitDetector({
    start,
    steps,
    seed,
    ...(folder && examples.length >= ENOUGH_PICTURES ? GENERALISING : CORRECTING),
    nextExample: (place, random) => (place < ownPlaces ? own : old)(random),
    onStep: (share) => progress({ stage: 'Training the detector', share }),
  })

  const training = {
    time: Date.now(),
    folder: folder ? resolve(folder) : null,
    pictures: examples.length,
    boxes: sum(examples.map(({ boxes }) => boxes.length)),
  }
  activateDetector(workspace, files, training)
  return {
    ...detectorStatus(workspace),
    training,
    picturesWithoutBoxes: examples.filter(({ boxes }) => boxes.length === 0).length,
    steps,
    seconds: (performance.now() - started) / 1000,
  }
}

/** Generated scenes, boxed as the detector boxes them now. */
async function rehearsal(files: DetectorFiles, count: number): Promise<Example[]> {
  const detector = await loadDetector(files)
  const examples = []
  for (const seed of range(count)) {
    const { frame } = generateScene(seed)
    const { regions } = await detector.detect(frame)
    const boxes = regions.filter(({ score }) => score >= REHEARSED.lowestScore)
    examples.push(exampleOf({ frame, boxes }))
  }
  detector.dispose()
  return examples
}
