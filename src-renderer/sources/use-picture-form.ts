import { computed, reactive, ref, shallowRef, watch } from 'vue'
import type { FrameReading, TemperatureUnit } from '../../src-main/api/constants.ts'
import { api, failureOf } from '../api/client.ts'
import type { PreviewPicture } from '../api/types.ts'
import { offerTo } from './offer.ts'

/** A scale is typed a digit at a time, and each reading starts a process. */
const PAUSE_MS = 400

/** The previewed picture, and what the user says of the pictures. */
export function usePictureForm() {
  const seen = shallowRef<PreviewPicture | null>(null)
  const used = ref(true)
  const sensor = ref('')
  const kelvinPerCount = ref<number | null>(null)
  const unit = ref<TemperatureUnit | null>(null)
  const scale = computed(() => ({
    kelvinPerCount: kelvinPerCount.value || undefined,
    unit: unit.value ?? undefined,
  }))
  /** The scale that `seen` was read with. */
  const readWith = ref('')
  const isStale = computed(() => readWith.value !== JSON.stringify(scale.value))

  const offer = offerTo(reactive({ used, sensor, kelvinPerCount, unit }))

  /** `picture` was read as `earlier` says. */
  function start(picture: PreviewPicture | null, earlier: FrameReading = {}, afresh = true) {
    const { sensor = 'camera', kelvinPerCount = null, unit = null } = earlier
    seen.value = picture
    readWith.value = JSON.stringify({ kelvinPerCount: earlier.kelvinPerCount, unit: earlier.unit })
    offer({ used: true, sensor, kelvinPerCount, unit }, afresh)
  }

  watch([scale, readWith], async ([frames], _, onOutdated) => {
    const picture = seen.value
    let outdated = false
    onOutdated(() => (outdated = true))
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS))
    if (outdated || !picture || !isStale.value) return
    const again = await api.imports
      .previewFrame({ path: picture.path, frames })
      .catch((error) => ({ frame: null, problem: failureOf(error).reason }))
    if (outdated || seen.value !== picture) return
    seen.value = { ...picture, ...again }
    readWith.value = JSON.stringify(frames)
  })

  const isRead = computed(() => seen.value !== null && used.value)
  const missing = computed(() => {
    if (!isRead.value) return null
    if (!sensor.value.trim()) return 'Name the camera.'
    if (Number.isNaN(kelvinPerCount.value)) return 'Correct the kelvin per count.'
    if (isStale.value) return 'Reading the picture again…'
    return seen.value!.frame ? null : 'The picture cannot be read as it is.'
  })
  const reading = computed((): FrameReading | undefined =>
    isRead.value ? { sensor: sensor.value, ...scale.value } : undefined,
  )
  return reactive({ seen, used, sensor, kelvinPerCount, unit, missing, reading, start })
}

export type PictureForm = ReturnType<typeof usePictureForm>
