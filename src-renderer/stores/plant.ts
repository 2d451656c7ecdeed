import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import { api } from '../api/client.ts'
import type { Asset, Job } from '../api/types.ts'
import { useJobs } from './jobs.ts'
import { useNotices } from './notices.ts'

export const hasModel = ({ models }: Asset) => (models.level ?? models.condition) !== null

export const usePlant = defineStore('plant', () => {
  const [jobs, notices] = [useJobs(), useNotices()]
  /** Worst first; null until first loaded. A refresh replaces the object, which views watch. */
  const assets = shallowRef<Asset[] | null>(null)

  const find = (assetId: number | null) => assets.value?.find(({ id }) => id === assetId)

  async function refresh() {
    assets.value = (await notices.attempt(() => api.assets.overview())) ?? assets.value
  }

  /** Quicker than `refresh`, and it leaves the order as it is. */
  async function refreshAsset(assetId: number) {
    const fresh = await notices.attempt(() => api.assets.get({ assetId }))
    if (fresh) assets.value = assets.value!.map((asset) => (asset.id === assetId ? fresh : asset))
  }

  /** Brings a verdict up to date after new measurements or a new model. */
  async function reassess(assetId: number | null) {
    await refresh()
    const asset = find(assetId)
    if (!asset || !hasModel(asset)) return
    await jobs.run(() => api.assessments.stored({ assetId: asset.id }))
    await refresh()
  }

  /** An import's job does not name its asset, which may not exist yet. */
  async function reassessGrown() {
    const before = new Map(assets.value?.map(({ id, measurements }) => [id, measurements]))
    await refresh()
    const grown = assets.value?.filter(({ id, measurements }) => measurements !== before.get(id))
    for (const { id } of grown ?? []) await reassess(id)
  }

  /** After a reload nothing awaits the job's call, so its end has to be noticed. */
  function finishAfter({ id, kind, assetId }: Job) {
    watch(
      () => jobs.running.some((job) => job.id === id),
      () => (kind === 'train' ? reassess(assetId) : reassessGrown()),
      { once: true },
    )
  }

  async function start() {
    for (const job of await jobs.adopt()) finishAfter(job)
    await refresh()
  }

  return { assets, find, refresh, refreshAsset, reassess, start }
})
