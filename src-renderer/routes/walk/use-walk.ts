import { onScopeDispose, reactive, ref, shallowRef } from 'vue'
import type { SoundSettings } from '../../../src-main/api/constants.ts'
import { api, failureOf } from '../../api/client.ts'
import type { Failure, Result } from '../../api/types.ts'
import { feedCard } from '../../live/sound/feed.ts'
import { usePolling } from '../../live/use-polling.ts'
import { useNotices } from '../../stores/notices.ts'
import { usePlant } from '../../stores/plant.ts'
import type { Walk } from '../types.ts'

const DEVICE_MS = 1000

export type Step = (at: { walkId: number; pointId: number }) => Promise<Walk>

/** A walk for as long as its page is open: the device is connected, and released on leaving. */
export function useWalk(walkId: number) {
  const [notices, plant] = [useNotices(), usePlant()]
  const view = shallowRef<Walk | null>(null)
  const failure = shallowRef<Failure | null>(null)
  const device = shallowRef<Result<typeof api.routes.connect>>(null)
  const busy = ref(false)
  let [isOpen, isFeeding] = [true, false]

  async function ask() {
    try {
      view.value = await api.routes.walk({ walkId })
    } catch (error) {
      failure.value = failureOf(error)
    }
  }
  void ask()

  function feed(source: SoundSettings) {
    isFeeding = true
    // It fails only where Millwright no longer answers, which every view says.
    void feedCard(source, async (heard) => isOpen && api.routes.feedSound({ heard }))
      .catch(() => {})
      .finally(() => (isFeeding = false))
  }

  usePolling(DEVICE_MS, async () => {
    const source = view.value?.endedAt === null && view.value.source
    if (!source || !isOpen) return
    device.value = await api.routes.connect({ walkId })
    if (source.kind === 'sound' && !isFeeding) feed(source)
  })

  /** True if it was done. A key that is pressed meanwhile does nothing. */
  async function act(step: Step, pointId = view.value?.pointId): Promise<boolean> {
    if (busy.value || !pointId) return false
    busy.value = true
    notices.dismiss()
    const fresh = await notices.attempt(() => step({ walkId, pointId }))
    view.value = fresh ?? view.value
    busy.value = false
    return fresh !== undefined
  }

  async function stop(end: boolean) {
    if (!isOpen) return
    isOpen = false
    await notices.attempt(() => api.routes.stop({ walkId, end }))
    void plant.refresh()
  }
  onScopeDispose(() => view.value && void stop(false))

  return reactive({ view, failure, ask, device, busy, act, stop })
}
