import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import { api, failureOf } from '../api/client.ts'
import type { Asset, Failure, Job } from '../api/types.ts'
import { useJobs } from './jobs.ts'
import { useNotices } from './notices.ts'

/** A recording or the command line may change the workspace at any time. */
const LOOK_EVERY_MS = 4000
/** While verdicts are being worked out, so that each shows as it is ready. */
const FOLLOW_EVERY_MS = 1000

export const hasModel = ({ models }: Asset) => (models.level ?? models.condition) !== null

export const usePlant = defineStore('plant', () => {
  const [jobs, notices] = [useJobs(), useNotices()]
  /** Worst first; null until first loaded. A refresh replaces the object, which views watch. */
  const assets = shallowRef<Asset[] | null>(null)
  /** Why the workspace could not be read when last tried. */
  const trouble = shallowRef<Failure | null>(null)
  /** Why verdicts could not be worked out. It is not tried again until a refresh. */
  const stalled = shallowRef<Failure | null>(null)
  const updating = computed(
    () => assets.value?.filter(({ verdict }) => verdict.updating).length ?? 0,
  )
  let [asked, shown] = [0, 0]
  let [isUpdating, isRefreshed] = [false, false]

  const find = (assetId: number | null) => assets.value?.find(({ id }) => id === assetId)

  /** Only an asset that has changed, or that `renews` names, gets a new object. */
  async function look(renews: (asset: Asset) => boolean = () => false) {
    const turn = ++asked
    try {
      const fresh = await api.assets.glance()
      if (turn < shown) return
      shown = turn
      assets.value = fresh.map((asset) => {
        const old = find(asset.id)
        return old && !renews(asset) && JSON.stringify(old) === JSON.stringify(asset) ? old : asset
      })
      trouble.value = null
    } catch (error) {
      trouble.value = failureOf(error)
    }
  }

  /** Once more only after a refresh, so that an asset that never rests cannot keep it going. */
  async function update() {
    if (isUpdating || updating.value === 0 || stalled.value || trouble.value) return
    // An import changes its asset faster than a verdict can follow.
    if (jobs.running.some(({ kind }) => kind === 'import' || kind === 'simulatePlant')) return
    isUpdating = true
    isRefreshed = false
    const following = setInterval(look, FOLLOW_EVERY_MS)
    await api.assets.overview().catch((error) => (stalled.value = failureOf(error)))
    clearInterval(following)
    await look()
    isUpdating = false
    if (isRefreshed) await update()
  }

  async function refresh(renews: (asset: Asset) => boolean = () => true) {
    stalled.value = null
    await look(renews)
    isRefreshed = true
    void update()
  }

  const refreshAsset = (assetId: number | null) => refresh(({ id }) => id === assetId)

  /** Brings a verdict up to date after new measurements or a new model. */
  async function reassess(assetId: number | null) {
    await look()
    const asset = find(assetId)
    if (asset && hasModel(asset)) await jobs.run(() => api.assets.assess({ assetId: asset.id }))
    await refreshAsset(assetId)
  }

  /** Makes a change to one asset, and shows it. True if it was made. */
  async function change(assetId: number | null, call: () => Promise<unknown>) {
    notices.dismiss()
    const made = await jobs.run(() => call().then(() => true))
    await refreshAsset(assetId)
    return made === true
  }

  /** After a reload nothing awaits the job's call, so its end has to be noticed. */
  function finishAfter({ id, kind, assetId }: Job) {
    watch(
      () => jobs.running.some((job) => job.id === id),
      () => (kind === 'train' ? reassess(assetId) : refresh()),
      { once: true },
    )
  }

  async function start() {
    const [running] = await Promise.all([jobs.adopt(), refresh()])
    running.forEach(finishAfter)
    setInterval(() => document.hidden || look().then(update), LOOK_EVERY_MS)
  }

  return {
    ...{ assets, trouble, stalled, updating },
    ...{ find, refresh: () => refresh(), refreshAsset, reassess, change, start },
  }
})
