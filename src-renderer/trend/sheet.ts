import { shallowRef, watch } from 'vue'
import { pointsOf } from '../../src-main/api/constants.ts'
import type { LabelSheet } from '../../src-main/api/labels.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useNotices } from '../stores/notices.ts'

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

/** Follows the asset. `isBusy` keeps an answer from replacing what a change is about to give. */
export function useSheet(asset: () => Asset, isBusy = () => false) {
  const notices = useNotices()
  const sheet = shallowRef<Sheet | null>(null)
  watch(
    [() => asset().revision, () => asset().verdict.updating],
    async (_, __, onOutdated) => {
      let outdated = false
      onOutdated(() => (outdated = true))
      const before = sheet.value
      const { id: assetId, revision, verdict } = asset()
      const key = verdict.updating ? null : `${assetId} ${revision}`
      if (before && verdict.updating) return
      if (!before && kept?.key === key) return void (sheet.value = kept.sheet)
      const sent = await notices.attempt(() => api.labels.sheet({ assetId }))
      const isOvertaken = outdated || isBusy() || sheet.value !== before
      if (!sent || isOvertaken || (before && !sent.current)) return
      sheet.value = unpack(sent)
      if (key && sent.current) kept = { key, sheet: sheet.value }
    },
    { immediate: true },
  )
  return sheet
}
