import { shallowRef, watch } from 'vue'
import type { Thermogram } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useNotices } from '../stores/notices.ts'
import type { FrameView } from './types.ts'
import { unpackThermogram } from './unpack.ts'

export type ShownFrame = Omit<FrameView, 'picture'> & { picture: Thermogram }

/** The answer for the latest `wanted`. One call runs at a time, so scrubbing builds no queue. */
export function useLatest<Wanted, Answer>(
  wanted: () => Wanted | null,
  ask: (wanted: Wanted) => Promise<Answer>,
) {
  const answer = shallowRef<Answer | null>(null)
  const notices = useNotices()
  let next: Wanted | null | undefined
  let busy = false
  async function want(value: Wanted | null) {
    next = value
    if (busy) return
    busy = true
    while (next !== undefined) {
      const asked: Wanted | null = next
      next = undefined
      answer.value = asked === null ? null : ((await notices.attempt(() => ask(asked))) ?? null)
    }
    busy = false
  }
  watch(wanted, want, { immediate: true })
  return answer
}

/** It is loaded again when `revision` changes. */
export const useFrame = (frameId: () => number | undefined, revision: () => number) =>
  useLatest(
    () => (frameId() ? { frameId: frameId()!, revision: revision() } : null),
    async ({ frameId }): Promise<ShownFrame> => {
      const view = await api.thermal.frame({ frameId })
      return { ...view, picture: unpackThermogram(view.picture) }
    },
  )
