import { computed, inject, provide, reactive, ref, watch, type InjectionKey } from 'vue'
import { levelMemberships } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset, ClusterRequest, Clustering, Correction } from '../api/types.ts'
import { ascending, clamp, type Span } from '../charts/scale.ts'
import { useJobs } from '../stores/jobs.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import { unpack, useSheet, type Point } from '../trend/sheet.ts'
import { patched, withBoundaries } from './patch.ts'

function createLabelling(asset: () => Asset) {
  const [plant, jobs, notices] = [usePlant(), useJobs(), useNotices()]
  const assetId = asset().id
  const pending = ref(0)
  const { sheet: loaded, loading } = useSheet(asset, () => pending.value > 0)
  const view = computed(() => loaded.value!)
  /** Places among the points: where the selection began, and the point that is open. */
  const ends = ref<[anchor: number, current: number] | null>(null)
  const selection = computed(() => ends.value && ascending(...ends.value))
  const selected = computed(() =>
    selection.value ? view.value.points.slice(selection.value[0], selection.value[1] + 1) : [],
  )
  let queue = Promise.resolve()

  /** One at a time, so that an undo cannot overtake the change that it undoes. */
  function change(made: Parameters<typeof api.labels.change>[0]): Promise<void> {
    pending.value++
    return (queue = queue.then(async () => {
      notices.dismiss()
      // Clustering a long history is a job, whose progress is to be followed.
      const isQuick = made.kind === 'correct' && made.correction.field !== 'excluded'
      const attempt = isQuick ? notices.attempt : jobs.run
      const before = view.value
      if (made.kind === 'drag' && made.boundaries)
        loaded.value = withBoundaries(before, made.boundaries)
      const sent = await attempt(() => api.labels.change(made))
      loaded.value = !sent ? before : 'patch' in sent ? patched(before, sent.patch) : unpack(sent)
      if (--pending.value === 0) void plant.refreshAsset(assetId)
    }))
  }

  // Measurements may be added or removed, so the selection follows its own and not their places.
  watch(
    loaded,
    (now, before) => {
      const places = ends.value?.map((at) =>
        now!.points.findIndex(({ id }) => id === before!.points[at].id),
      )
      ends.value = !places || places.includes(-1) ? null : [places[0], places[1]]
    },
    { flush: 'sync' },
  )

  return reactive({
    ready: computed(() => loaded.value !== null && !loading.failure),
    loading,
    view,
    ends,
    selection,
    selected,
    current: computed(() => ends.value?.[1] ?? null),
    busy: computed(() => pending.value > 0),
    placeOf: (id: number) => view.value.points.findIndex((point) => point.id === id),
    membershipsOf({ score }: Point) {
      const { clustering } = view.value
      return clustering && score !== null ? levelMemberships(score, clustering.scale) : null
    },
    select(anchor: number, current = anchor) {
      const places: Span = [0, view.value.points.length - 1]
      ends.value = [clamp(Math.round(anchor), places), clamp(Math.round(current), places)]
    },
    cluster: (request: ClusterRequest) => change({ kind: 'cluster', assetId, ...request }),
    moveBoundaries: (boundaries: Clustering['boundaries'] | null) =>
      change({ kind: 'drag', assetId, boundaries }),
    correct: (correction: Correction, measurementIds = selected.value.map(({ id }) => id)) =>
      change({ kind: 'correct', assetId, measurementIds, correction }),
    move: (kind: 'undo' | 'redo') => change({ kind, assetId }),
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
