import { shallowRef, watchEffect } from 'vue'
import { useNotices } from '../stores/notices.ts'

/** The answer to the latest `ask`, which is asked again when anything that it reads changes. */
export function useAnswer<Answer>(ask: () => Promise<Answer> | null) {
  const answer = shallowRef<Answer | null>(null)
  const notices = useNotices()
  watchEffect(async (onOutdated) => {
    let outdated = false
    onOutdated(() => (outdated = true))
    const given = await notices.attempt(async () => ask())
    if (!outdated) answer.value = given ?? null
  })
  return answer
}
