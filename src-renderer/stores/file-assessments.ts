import { defineStore } from 'pinia'
import { reactive, shallowReactive } from 'vue'
import { api } from '../api/client.ts'
import type { Asset, FileAssessments, Sources } from '../api/types.ts'
import { useJobs } from './jobs.ts'

/** Answers from an earlier model must not pass for those of the present one. */
const keyOf = ({ id, models }: Asset) => `${id} ${models.level} ${models.condition}`

/** Assessed files are not stored, so their answers are kept here while the user looks elsewhere. */
export const useFileAssessments = defineStore('file assessments', () => {
  const jobs = useJobs()
  const answers = shallowReactive(new Map<string, FileAssessments | undefined>())
  const busy = reactive(new Set<number>())

  async function assess(asset: Asset, sources: Sources) {
    answers.delete(keyOf(asset))
    busy.add(asset.id)
    answers.set(
      keyOf(asset),
      await jobs.run(() => api.assessments.files({ ...sources, assetId: asset.id })),
    )
    busy.delete(asset.id)
  }

  return {
    busy,
    assess,
    latest: (asset: Asset) => answers.get(keyOf(asset)),
    forgetAll: () => answers.clear(),
    forget: (asset: Asset) => answers.delete(keyOf(asset)),
  }
})
