import { defineStore } from 'pinia'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import type { SurveyScale, TemperatureUnit } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import type { Chosen } from '../sources/copy-dropped.ts'
import type { DateOrder } from '../sources/use-source-form.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { rulesFrom, type Kept } from './remembered.ts'

/** What the user has said of one picture. */
export interface Assignment {
  asset: string
  viewpoint: string
  scale: SurveyScale | null
  load: number | null
  kept: Kept
}

/** A survey that is being sorted, which outlasts a look at another screen. */
export const useSorting = defineStore('sorting', () => {
  const [jobs, plant] = [useJobs(), usePlant()]
  const chosen = shallowRef<Chosen | null>(null)
  const stated = reactive({
    pattern: '',
    unit: null as TemperatureUnit | null,
    kelvinPerCount: undefined as number | undefined,
    dateOrder: null as DateOrder | null,
    airC: null as number | null,
    time: null as number | null,
    remembers: true,
  })
  const reading = computed(() => ({
    dateOrder: stated.dateOrder ?? undefined,
    frames: { unit: stated.unit ?? undefined, kelvinPerCount: stated.kelvinPerCount },
  }))
  const found = useLatest(
    () =>
      chosen.value && {
        ...chosen.value,
        reading: reading.value,
        pattern: stated.pattern,
        withThumbnails: true,
      },
    api.survey.sort,
  )

  /** By path. */
  const assigned = reactive(new Map<string, Assignment>())
  const stored = reactive(new Set<string>())
  const place = ref(0)
  const pictures = computed(() =>
    (found.current?.pictures ?? [])
      .filter(({ path }) => !stored.has(path))
      .map((one) => ({
        ...one,
        scale: null as SurveyScale | null,
        kept: {} as Kept,
        ...assigned.get(one.path),
      })),
  )
  const ready = computed(() =>
    pictures.value.flatMap(
      ({ file, path, asset, viewpoint, scale, load, rpm, words, kept, ...own }) => {
        const time = own.time ?? stated.time
        return asset && viewpoint && time !== null
          ? { file, path, asset, viewpoint, scale, load, rpm, words, kept, time }
          : []
      },
    ),
  )

  watch(chosen, () => {
    assigned.clear()
    stored.clear()
    stated.airC = stated.time = null
    place.value = 0
  })

  /** Goes on to the next picture that has no place yet. */
  function assign(path: string, assignment: Assignment) {
    assigned.set(path, assignment)
    const waiting = pictures.value.flatMap(({ viewpoint }, at) => (viewpoint ? [] : at))
    place.value = waiting.find((at) => at > place.value) ?? waiting[0] ?? place.value
  }

  /** Those without a place or a date stay to be sorted. */
  async function store() {
    const sent = ready.value
    const rules = rulesFrom(sent, stated.remembers ? stated.pattern : '')
    const request = {
      pictures: sent,
      reading: reading.value,
      airC: stated.airC ?? undefined,
      rules,
    }
    const summary = await jobs.run(() => api.survey.store(request))
    await plant.refresh()
    if (!summary) return
    const refused = new Set(summary.rejected.map(({ file }) => file))
    for (const { path, file } of sent) if (!refused.has(file)) stored.add(path)
    place.value = 0
    if (pictures.value.length + found.current!.rejected.length === 0) chosen.value = null
    return summary
  }

  return { chosen, stated, found, pictures, ready, place, assign, store }
})
