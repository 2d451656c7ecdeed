import { shallowReactive, shallowRef, watch } from 'vue'
import { pointsOf } from '../../src-main/api/constants.ts'
import type { LabelSheet } from '../../src-main/api/labels.ts'
import { api, failureOf } from '../api/client.ts'
import type { Asset, Failure } from '../api/types.ts'

/** `current` is false where the asset has changed since, and a newer sheet is on its way. */
export function unpack(sent: { sheet: string; current: boolean }) {
  const { columns, ...rest } = JSON.parse(sent.sheet) as LabelSheet
  return { ...rest, points: pointsOf(columns), current: sent.current }
}

/** An asset's whole history, as the trends show it. */
export type Sheet = ReturnType<typeof unpack>
export type Point = Sheet['points'][number]

/** The last one loaded, so that going between an asset's views does not unpack it again. */
let kept: { key: string; sheet: Sheet } | undefined

let preparing: Promise<unknown> | undefined

/** Has a long history's first sheet made before a view needs it. That view tells of any failure. */
export function prepareSheet(assetId: number): void {
  preparing = api.assets.prepareViews({ assetId }).catch(() => {})
}

/** Follows the asset. `isBusy` keeps an answer from replacing what a change is about to give. */
export function useSheet(asset: () => Asset, isBusy = () => false) {
  const sheet = shallowRef<Sheet | null>(null)
  const loading = shallowReactive({ failure: null as Failure | null, ask: follow })
  let isLoading = false
  let isWanted = false

  async function load() {
    const { id: assetId, revision, verdict } = asset()
    const key = verdict.updating ? null : `${assetId} ${revision}`
    let before = sheet.value
    if (before && verdict.updating) return
    if (!before && kept?.key === key) return void (sheet.value = kept.sheet)
    await preparing
    let sent = await api.labels.sheet({ assetId })
    if (!sent.current) {
      // A long history's stored sheet is shown while a new one is made.
      before ??= sheet.value = unpack(sent)
      await api.assets.refreshViews({ assetId })
      sent = await api.labels.sheet({ assetId })
    }
    if (isBusy() || sheet.value !== before) return
    sheet.value = unpack(sent)
    if (key && sent.current) kept = { key, sheet: sheet.value }
  }

  /** One load at a time, since a recording changes the asset faster than a long sheet is made. */
  async function follow() {
    isWanted = true
    if (isLoading) return
    isLoading = true
    while (isWanted) {
      isWanted = false
      loading.failure = null
      await load().catch((error) => (loading.failure = failureOf(error)))
    }
    isLoading = false
  }

  watch([() => asset().revision, () => asset().verdict.updating], follow, { immediate: true })
  return { sheet, loading }
}
