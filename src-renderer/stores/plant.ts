import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import { api, failureOf } from '../api/client.ts'
import type { Asset, Failure, Job, ListedAsset } from '../api/types.ts'
import { route } from '../shell/route.ts'
import { useJobs } from './jobs.ts'
import { useNotices } from './notices.ts'

/** A recording or the command line may change the workspace at any time. */
const LOOK_EVERY_MS = 4000
/** While verdicts are being worked out, so that each shows as it is ready. */
const FOLLOW_EVERY_MS = 1000

export const hasModel = ({ models }: ListedAsset) => (models.level ?? models.condition) !== null

type Renews = (asset: ListedAsset) => boolean

/** Only an asset that has changed, or that `renews` names, gets a new object. */
const keptOr = <One extends ListedAsset>(
  old: One | null | undefined,
  fresh: One,
  renews: Renews,
) => (old && !renews(fresh) && JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh)

export const usePlant = defineStore('plant', () => {
  const [jobs, notices] = [useJobs(), useNotices()]
  /** Worst first; null until first loaded. A refresh replaces the object, which views watch. */
  const assets = shallowRef<ListedAsset[] | null>(null)
  /** The asset that the address names, in full. Null until it has come. */
  const opened = shallowRef<Asset | null>(null)
  /** Why the workspace could not be read when last tried. */
  const trouble = shallowRef<Failure | null>(null)
  /** Why verdicts could not be worked out. It is not tried again until a refresh. */
  const stalled = shallowRef<Failure | null>(null)
  const updating = computed(
    () => assets.value?.filter(({ verdict }) => verdict.updating).length ?? 0,
  )
  let [asked, shown] = [0, 0]
  let [isUpdating, isRefreshed] = [false, false]
  let shownStamp = ''

  const byId = computed(() => new Map(assets.value?.map((asset) => [asset.id, asset])))
  const find = (assetId: number | null) => byId.value.get(assetId ?? 0)

  const glanceAtOpen = async ({ assetId } = route.value) =>
    assetId === null ? null : api.assets.glanceAt({ assetId })

  function showOpen(fresh: Asset | null, renews: Renews) {
    if (fresh?.id === route.value.assetId) opened.value = keptOr(opened.value, fresh, renews)
  }

  const noteTrouble = (error: unknown) => void (trouble.value = failureOf(error))

  async function look(renews: Renews = () => false) {
    const turn = ++asked
    try {
      const stamp = await api.assets.stamp()
      const [open, fresh] = await Promise.all([glanceAtOpen(), api.assets.glance()])
      if (turn < shown) return
      ;[shown, shownStamp] = [turn, stamp]
      assets.value = fresh.map((asset) => keptOr(find(asset.id), asset, renews))
      showOpen(open, renews)
      trouble.value = null
    } catch (error) {
      noteTrouble(error)
    }
  }

  /** A large plant's list is not worth making again while nothing has been written. */
  async function lookIfChanged() {
    const stamp = await api.assets.stamp().catch(noteTrouble)
    if (stamp && (stamp !== shownStamp || trouble.value)) await look()
  }

  watch(
    () => route.value.assetId,
    async () => {
      opened.value = null
      const open = await glanceAtOpen().catch(noteTrouble)
      // A look that has ended meanwhile may know better.
      if (open && !opened.value) showOpen(open, () => false)
    },
  )

  /** Once more only after a refresh, so that an asset that never rests cannot keep it going. */
  async function update() {
    if (isUpdating || updating.value === 0 || stalled.value || trouble.value) return
    // An import changes its asset faster than a verdict can follow.
    if (jobs.running.some(({ kind }) => kind === 'import' || kind === 'simulatePlant')) return
    isUpdating = true
    isRefreshed = false
    const following = setInterval(lookIfChanged, FOLLOW_EVERY_MS)
    await api.health.update().catch((error) => (stalled.value = failureOf(error)))
    clearInterval(following)
    await look()
    isUpdating = false
    if (isRefreshed) await update()
  }

  async function refresh(renews: Renews = () => true) {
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
    setInterval(() => document.hidden || lookIfChanged().then(update), LOOK_EVERY_MS)
  }

  return {
    assets,
    opened,
    trouble,
    stalled,
    updating,
    find,
    refresh: () => refresh(),
    refreshAsset,
    reassess,
    change,
    start,
  }
})
