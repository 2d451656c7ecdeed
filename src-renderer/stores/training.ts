import { defineStore } from 'pinia'
import { reactive } from 'vue'
import { api } from '../api/client.ts'
import type { TrainingRequest } from '../api/types.ts'
import { useJobs } from './jobs.ts'
import { useNotices } from './notices.ts'
import { usePlant } from './plant.ts'

/** What changes an asset's model. It carries on when the user leaves the view. */
export const useTraining = defineStore('training', () => {
  const [jobs, plant, notices] = [useJobs(), usePlant(), useNotices()]
  const started = reactive(new Set<number>())

  const isTraining = (assetId: number) => started.has(assetId) || !!jobs.find('train', assetId)

  async function train(request: TrainingRequest) {
    const { assetId } = request
    notices.dismiss()
    started.add(assetId)
    const run = await jobs.run(() => api.training.train(request))
    await plant.refreshAsset(assetId)
    started.delete(assetId)
    if (run) await plant.reassess(assetId)
  }

  async function activate(assetId: number, modelId: number) {
    const runs = await notices.attempt(() => api.training.activate({ assetId, modelId }))
    if (runs) await plant.reassess(assetId)
  }

  return { isTraining, train, activate }
})
