import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import { clamp } from '../charts/scale.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import type { Exception } from './types.ts'

export type Decision = 'Accepted' | 'Edited' | 'Dismissed'

export const keyOf = (one: Exception) => `${one.assetId} ${one.case?.number ?? ''}`

const subjectOf = (one: Exception) => ({ assetId: one.assetId, number: one.case?.number })

/** A pass through the exceptions: which is on show, and what has been decided so far. */
export function useReview() {
  const [plant, jobs] = [usePlant(), useJobs()]
  const list = useLatest(
    () => true,
    () => api.review.exceptions(),
    () => plant.assets?.map(({ revision }) => revision).join(),
  )
  /** Latest last. */
  const decided = shallowRef<{ exception: Exception; decision: Decision }[]>([])
  const waiting = shallowRef<Exception[] | null>(null)
  const shownKey = ref('')
  const busy = ref(false)

  const place = computed(() =>
    Math.max(0, waiting.value?.findIndex((one) => keyOf(one) === shownKey.value) ?? 0),
  )
  const shown = computed(() => waiting.value?.[place.value] ?? null)

  /** The one on show stays on show, however the list changes round it. Once it leaves, the next takes its place. */
  function take(exceptions: Exception[]) {
    const last = place.value
    waiting.value = exceptions
    if (!exceptions.some((one) => keyOf(one) === shownKey.value)) goTo(last)
  }
  // While it is being asked for again, an answer may be from before the last decision.
  watch(
    () => !list.pending && list.answer,
    (answer) => answer && take(answer),
  )

  function goTo(wanted: number) {
    const all = waiting.value ?? []
    const one = all[clamp(wanted, [0, all.length - 1])]
    shownKey.value = one ? keyOf(one) : ''
  }

  /** For a decision that has been stored. */
  function record(exception: Exception, decision: Decision) {
    decided.value = [...decided.value, { exception, decision }]
    take(waiting.value!.filter((one) => keyOf(one) !== keyOf(exception)))
    void list.ask()
  }

  /** One at a time, so that a second press cannot decide on what has not been seen. */
  async function store({ assetId }: Exception, call: () => Promise<unknown>) {
    if (busy.value) return
    busy.value = true
    await jobs.run(() => call().finally(() => (busy.value = false)))
    await Promise.all([list.ask(), plant.refreshAsset(assetId)])
  }

  const accept = (one: Exception) =>
    store(one, async () => {
      await api.review.accept({ ...subjectOf(one), stamp: one.stamp })
      record(one, 'Accepted')
    })

  async function undo() {
    const last = decided.value.at(-1)
    if (!last) return
    const { exception, decision } = last
    await store(exception, async () => {
      decided.value = decided.value.slice(0, -1)
      // The words and the status that the engineer saved are theirs to change.
      const progress = decision === 'Accepted' ? exception.case?.progress : undefined
      await api.review.takeBack({ ...subjectOf(exception), progress })
      void list.ask()
      const exceptions = await api.review.exceptions()
      shownKey.value = keyOf(exception)
      take(exceptions)
    })
  }

  return reactive({ list, waiting, decided, place, shown, goTo, record, accept, undo })
}
