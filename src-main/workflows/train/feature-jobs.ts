import { availableParallelism } from 'node:os'
import { range } from '../../signal/statistics.ts'
import type { TrainingOptions } from '../../learning/training/outcome.ts'
import type { Job, JobRunner } from '../jobs/runner.ts'
import { READING_STAGE } from './questions.ts'

/** Each holds the asset's history in memory, and beyond these the disk sets the pace. */
const MOST_PROCESSES = 6

/** A process takes a second or two to start. */
const WORTH_SHARING_SECONDS = 10
const LOOK_EVERY_MS = 1000

/**
 * Once an asset's training is seen to be slow in working out features, the other cores work towards
 * it from the far end. It finds what they have stored, so their failure costs nothing but time.
 * Gives the function that stops them.
 */
export function shareFeatureWork(jobs: JobRunner, assetId: number, options: TrainingOptions) {
  const own = (kind: Job['kind']) =>
    jobs.list().filter((job) => job.kind === kind && job.assetId === assetId)
  const isSlow = ({ stage, secondsLeft }: Job) =>
    stage === READING_STAGE && (secondsLeft ?? 0) > WORTH_SHARING_SECONDS
  const parts = Math.min(availableParallelism(), MOST_PROCESSES) - 1
  const start = async (part: number) =>
    jobs.run('prepareFeatures', { assetId, options, part, parts })

  const timer = setInterval(() => {
    if (!own('train').some(isSlow)) return
    clearInterval(timer)
    void Promise.allSettled(range(parts).map(start))
  }, LOOK_EVERY_MS)
  return () => {
    clearInterval(timer)
    for (const { id } of own('prepareFeatures')) jobs.cancel(id)
  }
}
