import { shallowReactive, watch } from 'vue'
import { failureOf } from './client.ts'
import type { Failure } from './types.ts'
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
  const keyOf = () => JSON.stringify(request())
  const state = shallowReactive({
    /** While `pending` it may be an earlier request's, to be shown only faded. */
    answer: null as Answer | null,
    /** Never an earlier request's. It stays while the same request is made again. */
    current: null as Answer | null,
    failure: null as Failure | null,
    pending: false,
    ask,
  })
  let asked = 0
  let [key, answeredKey] = ['', '']

  async function ask() {
    asked++
    key = keyOf()
    state.failure = null
    state.current = key === answeredKey ? state.answer : null
    if (state.pending) return
    state.pending = true
    for (let answered = 0; answered !== asked;) {
      answered = asked
      const askedKey = key
      const outcome = await attempt()
      // A recording may change the stamp faster than answers come, so that alone holds none back.
      if (askedKey !== key) continue
      answeredKey = askedKey
      Object.assign(state, outcome, { current: outcome.answer })
    }
    state.pending = false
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

  watch([keyOf, stamp], ask, { immediate: true })
  return state
}

export type Latest<Answer> = ReturnType<typeof useLatest<never, Answer>>
