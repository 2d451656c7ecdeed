import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { failureOf } from '../api/client.ts'
import type { Failure } from '../api/types.ts'

/** A cancellation is only acknowledged. A failure stays until it is dismissed. */
const CANCELLED_MS = 4000

export const useNotices = defineStore('notices', () => {
  const failure = shallowRef<Failure | null>(null)

  /** Gives undefined where the work failed or was cancelled, and says so on the screen. */
  async function attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work()
    } catch (error) {
      const shown = (failure.value = failureOf(error))
      if (shown.cancelled) setTimeout(() => failure.value === shown && dismiss(), CANCELLED_MS)
    }
  }

  function dismiss() {
    failure.value = null
  }

  return { failure, attempt, dismiss }
})
