import { reactive, shallowRef, watch } from 'vue'
import type { InboxAnswer } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import type { Chosen } from '../sources/copy-dropped.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'

export type InboxPreview = Result<typeof api.inbox.preview>
export type InboxSummary = Result<typeof api.inbox.run>

/** One folder on its way in: the files, the answers so far, and what they come to. */
export function useInbox() {
  const [jobs, plant] = [useJobs(), usePlant()]
  const chosen = shallowRef<Chosen | null>(null)
  const isWatched = shallowRef(false)
  /** A list for each thing that the user did, so that it can be taken back whole. */
  const steps = shallowRef<InboxAnswer[][]>([])
  const preview = shallowRef<InboxPreview | null>(null)
  const summary = shallowRef<InboxSummary | null>(null)
  const busy = shallowRef<'sorting' | 'importing' | null>(null)
  let turn = 0

  const requestOf = (given: InboxAnswer[][]) => ({
    files: isWatched.value
      ? ('watched' as const)
      : { paths: chosen.value!.paths!, base: chosen.value!.base },
    answers: given.flat(),
  })

  /** An answer that is refused changes nothing, and gives false. */
  async function sort(given = steps.value): Promise<boolean> {
    if (!chosen.value && !isWatched.value) return false
    const own = ++turn
    busy.value = 'sorting'
    const sorted = await jobs.run(() => api.inbox.preview(requestOf(given)))
    if (own !== turn) return false
    busy.value = null
    if (sorted) [preview.value, steps.value, summary.value] = [sorted, given, null]
    return sorted !== undefined
  }

  function restart() {
    turn++
    steps.value = []
    preview.value = summary.value = busy.value = null
    void sort()
  }

  async function run() {
    const own = ++turn
    busy.value = 'importing'
    const result = await jobs.run(() => api.inbox.run(requestOf(steps.value)))
    if (own === turn) [summary.value, busy.value] = [result ?? null, null]
    await plant.refresh()
  }

  watch(chosen, (files) => files && (isWatched.value = false), { flush: 'sync' })
  watch([chosen, isWatched], restart)

  return reactive({
    chosen,
    isWatched,
    steps,
    preview,
    summary,
    busy,
    run,
    sort: () => sort(),
    answer: (answers: InboxAnswer[]) => sort([...steps.value, answers]),
    takeBack: () => sort(steps.value.slice(0, -1)),
    sortWatched: () => void ([chosen.value, isWatched.value] = [null, true]),
    clear: () => void ([chosen.value, isWatched.value] = [null, false]),
  })
}

export type Inbox = ReturnType<typeof useInbox>
