import { computed, markRaw, reactive, ref, shallowRef, watch } from 'vue'
import type { Reading, Scaling, WindowName } from '../../src-main/api/constants.ts'
import { api, failureOf } from '../api/client.ts'
import type { Failure, Preview, Sources } from '../api/types.ts'
import { offerTo } from './offer.ts'
import { usePictureForm } from './use-picture-form.ts'
import {
  channelRows,
  needsScaling,
  readingOf,
  stillMissing,
  type ChannelRow,
} from './channel-rows.ts'

export type DateOrder = NonNullable<NonNullable<Sources['reading']>['dateOrder']>

/** Files to read and how to read them. `earlier` is what was last confirmed for the asset. */
export function useSourceForm(earlier: () => Reading | undefined) {
  const chosen = shallowRef<Omit<Sources, 'reading'> | null>(null)
  const preview = shallowRef<Preview | null>(null)
  const failure = shallowRef<Failure | null>(null)
  const rows = ref<ChannelRow[]>([])
  const rateHz = ref<number | null>(null)
  const dateOrder = ref<DateOrder | null>(null)
  const scaling = ref<Scaling | null>(null)
  const window = ref<WindowName | null>(null)
  const pictures = usePictureForm()
  const offer = offerTo(reactive({ rateHz, scaling, window }))
  let offerToRows: ((row: ChannelRow) => void)[] = []
  /** What the rows are of. */
  let shown: typeof chosen.value = null

  // An order belongs to the files that it was stated for.
  watch(chosen, () => (dateOrder.value = null), { flush: 'sync' })
  // A manifest cannot be read without it. Files can, and what is typed for them then stays.
  const manifestOrder = () => (chosen.value?.manifest && dateOrder.value) || undefined
  watch(
    [chosen, manifestOrder, () => JSON.stringify(earlier())],
    async (_now, _before, onOutdated) => {
      let outdated = false
      onOutdated(() => (outdated = true))
      preview.value = failure.value = null
      if (!chosen.value) return
      try {
        const seen = await api.imports.preview({
          ...chosen.value,
          reading: { ...earlier(), dateOrder: manifestOrder() },
        })
        if (!outdated) show(seen)
      } catch (error) {
        if (!outdated) failure.value = failureOf(error)
      }
    },
  )

  function show(seen: Preview) {
    if (seen.manifest && seen.measurements === 1) return useManifest(seen.manifest)
    // What was typed for these files stays when another asset is chosen for them.
    const offered = channelRows(seen)
    const afresh = shown !== chosen.value || offered.length !== rows.value.length
    shown = chosen.value
    pictures.start(seen.picture, earlier()?.frames, afresh)
    for (const { channels } of seen.files) channels.forEach(markRaw)
    preview.value = seen
    if (afresh) {
      rows.value = offered
      offerToRows = rows.value.map(offerTo)
    } else offered.forEach((row, at) => offerToRows[at](row))
    // Files with other channels come from another instrument, so the old rate says nothing of them.
    const isFamiliar = rows.value.some(({ channel }) => channel.confirmed)
    const before = isFamiliar ? earlier() : undefined
    offer(
      {
        rateHz: before?.rateHz ?? null,
        scaling: before?.scaling ?? null,
        window: before?.window ?? null,
      },
      afresh,
    )
  }

  function useManifest(manifest: string) {
    chosen.value = { manifest, base: chosen.value?.base }
  }

  /** Why the first file's date cannot be read without an order. */
  const timeDoubt = computed(() => preview.value?.files[0]?.timeDoubt)

  const spectrum = computed(() => preview.value?.files[0]?.spectrum)
  const asksWindow = computed(() => spectrum.value?.window === null)

  const missing = computed(() => {
    if (!preview.value) return 'Choose the recordings.'
    if (timeDoubt.value && !dateOrder.value) return 'State the order of day and month.'
    if (needsScaling(rows.value) && !scaling.value)
      return 'State whether the amplitudes are RMS or peak.'
    if (asksWindow.value && spectrum.value?.statedWindow && !window.value)
      return 'Choose the window.'
    if (rows.value.length > 0) return stillMissing(rows.value, rateHz.value) ?? pictures.missing
    if (preview.value.files.length > 0) return pictures.missing
    return preview.value.picture ? pictures.missing : 'Use the manifest, or choose other files.'
  })

  const sources = (): Sources => ({
    ...chosen.value,
    withoutPictures: !pictures.used,
    reading: {
      ...(rows.value.length > 0 &&
        readingOf(rows.value, rateHz.value, Boolean(chosen.value?.manifest))),
      frames: pictures.reading,
      dateOrder: dateOrder.value ?? undefined,
      scaling: (needsScaling(rows.value) && scaling.value) || undefined,
      window: (asksWindow.value && window.value) || undefined,
    },
  })
  return reactive({
    chosen,
    preview,
    failure,
    rows,
    rateHz,
    dateOrder,
    scaling,
    window,
    timeDoubt,
    pictures,
    missing,
    sources,
    useManifest,
  })
}

export type SourceForm = ReturnType<typeof useSourceForm>
