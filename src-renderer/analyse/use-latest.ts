import { shallowReactive, watch } from 'vue'
import { failureOf } from '../api/client.ts'
import type { Failure } from '../api/types.ts'
import { useJobs } from '../stores/jobs.ts'

/** By then a call has turned out to be a job, whose progress and Cancel button should show. */
const SLOW_MS = 800

/**
 * The answer to the latest request, asked for again only when that or `stamp` changes. One call
 * runs at a time, so that holding a key down starts no crowd of jobs.
 */
export function useLatest<Request, Answer>(
  request: () => Request | null | undefined | false,
  call: (request: Request) => Promise<Answer>,
  stamp: () => unknown = () => null,
) {
  const jobs = useJobs()
  const state = shallowReactive({
    /** The one before, for as long as `pending`. */
    answer: null as Answer | null,
    failure: null as Failure | null,
    pending: false,
    ask,
  })
  let asked = 0

  async function ask() {
    asked++
    if (state.pending) return
    state.pending = true
    for (let answered = 0; answered !== asked;) {
      answered = asked
      const outcome = await attempt()
      if (answered === asked) Object.assign(state, outcome, { pending: false })
    }
  }

  async function attempt() {
    const wanted = request()
    const timer = setTimeout(jobs.adopt, SLOW_MS)
    try {
      return { answer: wanted ? await call(wanted) : null, failure: null }
    } catch (error) {
      return { answer: null, failure: failureOf(error) }
    } finally {
      clearTimeout(timer)
    }
  }

  watch([() => JSON.stringify(request()), stamp], ask, { immediate: true })
  return state
}

export type Latest<Answer> = ReturnType<typeof useLatest<never, Answer>>
