import { defineStore } from 'pinia'
import { reactive } from 'vue'
import { api } from '../api/client.ts'
import type { TrainingRequest } from '../api/types.ts'
import type { ExperimentRequest, SharingRequest } from '../train/types.ts'
import { useJobs } from './jobs.ts'
import { useNotices } from './notices.ts'
import { usePlant } from './plant.ts'

/** An asset's training and experiments, which carry on when the user leaves the view. */
export const useTraining = defineStore('training', () => {
  const [jobs, plant, notices] = [useJobs(), usePlant(), useNotices()]
  const started = reactive(new Set<number>())
  const experimenting = reactive(new Set<number>())

  const jobOf = (assetId: number) => jobs.find('train', assetId) ?? jobs.find('share', assetId)
  const isTraining = (assetId: number) => started.has(assetId) || !!jobOf(assetId)
  const isExperimenting = (assetId: number) =>
    experimenting.has(assetId) || !!jobs.find('experiment', assetId)

  async function learn(assetId: number, call: () => Promise<unknown>) {
    notices.dismiss()
    started.add(assetId)
    const run = await jobs.run(call)
    await plant.refreshAsset(assetId)
    started.delete(assetId)
    if (run) await plant.reassess(assetId)
  }

  const train = (request: TrainingRequest) =>
    learn(request.assetId, () => api.training.train(request))

  const share = (request: SharingRequest) =>
    learn(request.assetId, () => api.experiments.share(request))

  async function experiment(request: ExperimentRequest) {
    notices.dismiss()
    experimenting.add(request.assetId)
    await jobs.run(() => api.experiments.run(request))
    experimenting.delete(request.assetId)
  }

  async function activate(assetId: number, modelId: number) {
    const runs = await notices.attempt(() => api.training.activate({ assetId, modelId }))
    if (runs) await plant.reassess(assetId)
  }

  return { jobOf, isTraining, isExperimenting, train, share, experiment, activate }
})
