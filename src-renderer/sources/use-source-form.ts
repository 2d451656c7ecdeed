import { computed, markRaw, reactive, ref, shallowRef, watch } from 'vue'
import type { Reading } from '../../src-main/api/constants.ts'
import { api, failureOf } from '../api/client.ts'
import type { Failure, Preview, Sources } from '../api/types.ts'
import { channelRows, readingOf, stillMissing, type ChannelRow } from './channel-rows.ts'

/** Files to read and how to read them. `earlier` is what was last confirmed for the asset. */
export function useSourceForm(earlier: () => Reading | undefined) {
  const chosen = shallowRef<Omit<Sources, 'reading'> | null>(null)
  const preview = shallowRef<Preview | null>(null)
  const failure = shallowRef<Failure | null>(null)
  const rows = ref<ChannelRow[]>([])
  const rateHz = ref<number | null>(null)

  watch([chosen, () => JSON.stringify(earlier())], async (_now, _before, onOutdated) => {
    let outdated = false
    onOutdated(() => (outdated = true))
    preview.value = failure.value = null
    if (!chosen.value) return
    try {
      const seen = await api.imports.preview({ ...chosen.value, reading: earlier() })
      if (!outdated) show(seen)
    } catch (error) {
      if (!outdated) failure.value = failureOf(error)
    }
  })

  function show(seen: Preview) {
    for (const { channels } of seen.files) channels.forEach(markRaw)
    preview.value = seen
    rows.value = channelRows(seen)
    // Files with other channels come from another instrument, so the old rate says nothing of them.
    const isFamiliar = rows.value.some(({ channel }) => channel.confirmed)
    rateHz.value = isFamiliar ? (earlier()?.rateHz ?? null) : null
  }

  const missing = computed(() =>
    preview.value ? stillMissing(rows.value, rateHz.value) : 'Choose the recordings.',
  )
  const sources = (): Sources => ({ ...chosen.value, reading: readingOf(rows.value, rateHz.value) })
  return reactive({ chosen, preview, failure, rows, rateHz, missing, sources })
}

export type SourceForm = ReturnType<typeof useSourceForm>
