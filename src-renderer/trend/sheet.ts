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

/** Follows the asset. `isBusy` keeps an answer from replacing what a change is about to give. */
export function useSheet(asset: () => Asset, isBusy = () => false) {
  const notices = useNotices()
  const sheet = shallowRef<Sheet | null>(null)
  watch(
    () => asset().revision,
    async (_, __, onOutdated) => {
      let outdated = false
      onOutdated(() => (outdated = true))
      const before = sheet.value
      const sent = await notices.attempt(() => api.labels.sheet({ assetId: asset().id }))
      const isOvertaken = outdated || isBusy() || sheet.value !== before
      if (sent && !isOvertaken && (sent.current || !before)) sheet.value = unpack(sent)
    },
    { immediate: true },
  )
  return sheet
}
