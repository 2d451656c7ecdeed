import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { failureOf } from '../api/client.ts'
import type { Failure } from '../api/types.ts'
import { isEntry } from '../shell/input.ts'

/** A cancellation is only acknowledged. A failure stays until the user moves on. */
const CANCELLED_MS = 4000

export const useNotices = defineStore('notices', () => {
  const failure = shallowRef<Failure | null>(null)
  /** The dialog, panel or view from which the failed work was started. */
  let origin: Element | null | undefined

  /** Gives undefined where the work failed or was cancelled, and says so on the screen. */
  async function attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const startedIn = document.activeElement?.closest('[role=dialog], section, main')
    try {
      return await work()
    } catch (error) {
      origin = startedIn
      const shown = (failure.value = failureOf(error))
      if (shown.cancelled) setTimeout(() => failure.value === shown && dismiss(), CANCELLED_MS)
    }
  }

  function dismiss() {
    failure.value = null
  }

  /** Once its inputs change, or it is tried again, the failure no longer holds. */
  function outdate(event: Event) {
    if (isEntry(event) && origin?.contains(event.target as Node)) dismiss()
  }

  return { failure, attempt, dismiss, outdate }
})
