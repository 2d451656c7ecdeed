import { setImmediate } from 'node:timers/promises'
import { simulateLife } from '../acquisition/gearbox/life.ts'
import { shareAsset } from '../history/locks.ts'
import { countMeasurements } from '../history/measurements.ts'
import { storeMeasurement } from '../history/store-measurement.ts'
import { UserError } from '../user-error.ts'
import { updateHealth } from './health/update.ts'
import { inBatches } from './import/batches.ts'
import type { TaskContext } from './jobs/job.ts'
import { ensureSimulatedAsset } from './set-up/simulated-asset.ts'

/** The paper's rig measured 8,382 times, 30 s apart. A shorter life is spread over as long. */
const INTERVAL_SECONDS = 30
const FULL_LIFE = 8382

/** Fills an asset with one unlabelled life, ending now. A life that was cut short is completed. */
export async function simulate(
  { workspace, progress }: TaskContext,
  { asset: name, count, seed }: { asset: string; count: number; seed: number },
) {
  const { id: assetId } = ensureSimulatedAsset(workspace, name)
  using lock = shareAsset(workspace, assetId)
  const held = countMeasurements(workspace, assetId)

  const intervalSeconds = INTERVAL_SECONDS * Math.max(1, Math.round(FULL_LIFE / count))
  const endTime =
    held.lastTime === null
      ? 1000 * Math.floor(Date.now() / 1000)
      : held.lastTime + (count - held.count) * intervalSeconds * 1000
  let stored = 0
  for (const batch of inBatches(simulateLife({ count, seed, endTime, intervalSeconds }))) {
    workspace.transaction(() => {
      for (const capture of batch) {
        const facts = { spaced: false, file: `simulated ${++stored}`, group: null }
        const { duplicate } = storeMeasurement(workspace, assetId, { ...capture, ...facts })
        if (count < held.count || (stored <= held.count && !duplicate)) {
          throw new UserError(
            `"${name}" already holds another simulated life.`,
            'Use a new asset name.',
          )
        }
      }
    })
    progress({ stage: 'Simulating the gearbox', share: stored / count })
    await setImmediate()
  }
  await updateHealth({ workspace, progress }, { assetIds: [assetId] })
  return { assetId, simulated: true, measurements: stored }
}
