import { computed, inject, provide, reactive, ref, shallowRef, watch, type InjectionKey } from 'vue'
import { api } from '../api/client.ts'
import type { Asset, ClusterRequest, Clustering, Correction, Labelling } from '../api/types.ts'
import { ascending, clamp, type Span } from '../charts/scale.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'

function createLabelling(asset: () => Asset) {
  const [plant, notices] = [usePlant(), useNotices()]
  const assetId = asset().id
  const loaded = shallowRef<Labelling | null>(null)
  const view = computed(() => loaded.value!)
  /** Places among the points: where the selection began, and the point that is open. */
  const ends = ref<[anchor: number, current: number] | null>(null)
  const selection = computed(() => ends.value && ascending(...ends.value))
  const selected = computed(() =>
    selection.value ? view.value.points.slice(selection.value[0], selection.value[1] + 1) : [],
  )
  const pending = ref(0)
  let queue = Promise.resolve()

  /** One at a time, so that an undo cannot overtake the change that it undoes. */
  function change(call: () => Promise<Labelling>): Promise<void> {
    pending.value++
    return (queue = queue.then(async () => {
      notices.dismiss()
      const changed = await notices.attempt(call)
      loaded.value = changed ?? loaded.value
      if (--pending.value === 0) void plant.refreshAsset(assetId)
    }))
  }

  async function load() {
    ends.value = null
    loaded.value = (await notices.attempt(() => api.labels.view({ assetId }))) ?? null
  }

  watch(() => asset().measurements, load, { immediate: true })

  return reactive({
    ready: computed(() => loaded.value !== null),
    view,
    ends,
    selection,
    selected,
    current: computed(() => ends.value?.[1] ?? null),
    busy: computed(() => pending.value > 0),
    placeOf: (id: number) => view.value.points.findIndex((point) => point.id === id),
    select(anchor: number, current = anchor) {
      const places: Span = [0, view.value.points.length - 1]
      ends.value = [clamp(Math.round(anchor), places), clamp(Math.round(current), places)]
    },
    cluster: (request: ClusterRequest) => change(() => api.labels.cluster({ assetId, ...request })),
    moveBoundaries: (boundaries: Clustering['boundaries'] | null) =>
      change(() => api.labels.dragBoundaries({ assetId, boundaries })),
    correct: (correction: Correction, measurementIds = selected.value.map(({ id }) => id)) =>
      change(() => api.labels.correct({ assetId, measurementIds, correction })),
    undo: () => change(() => api.labels.undo({ assetId })),
  })
}

const KEY: InjectionKey<ReturnType<typeof createLabelling>> = Symbol('labelling')

/** The Label view's state, which its panels share. They are shown only once it is `ready`. */
export function provideLabelling(asset: () => Asset) {
  const labelling = createLabelling(asset)
  provide(KEY, labelling)
  return labelling
}

export const useLabelling = () => inject(KEY)!
