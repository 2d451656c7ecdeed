import { computed, inject, provide, reactive, shallowRef, type InjectionKey } from 'vue'
import { api, failureOf } from '../api/client.ts'
import type { Failure } from '../api/types.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import { feedSoundCards } from './sound/feed.ts'
import type { Changes, Login, Remembered, Status } from './types.ts'
import { usePolling } from './use-polling.ts'

const STATUS_MS = 500

type Live = ReturnType<typeof createLive>
const KEY: InjectionKey<Live> = Symbol('live')

/** One asset's monitoring, as the Live view's parts share it. */
export const useLive = () => inject(KEY)!

export function provideLive(assetId: number): Live {
  const live = createLive(assetId)
  provide(KEY, live)
  return live
}

function createLive(assetId: number) {
  const [notices, plant] = [useNotices(), usePlant()]
  const remembered = shallowRef<Remembered | null>(null)
  const status = shallowRef<Status | null>(null)
  /** While this is set, what the view shows is out of date. */
  const silence = shallowRef<Failure | null>(null)
  let [asked, shown] = [0, 0]

  async function look() {
    const turn = ++asked
    try {
      remembered.value ??= await api.monitoring.setUp({ assetId })
      const fresh = await api.monitoring.status({ assetId })
      if (turn > shown) [shown, status.value, silence.value] = [turn, fresh, null]
    } catch (error) {
      silence.value = failureOf(error)
    }
  }
  usePolling(STATUS_MS, look)

  /** True if it was done. A failure is shown. */
  async function act(call: () => Promise<unknown>): Promise<boolean> {
    notices.dismiss()
    const done = await notices.attempt(() => call().then(() => true))
    await look()
    return done === true
  }

  const connect = (record: boolean) =>
    act(() => api.monitoring.connect({ assetId, record }).then(feedSoundCards))

  const save = (changes: Changes, passwords?: Login[]) =>
    act(async () => {
      remembered.value = await api.monitoring.save({ assetId, changes, passwords })
      if (changes.sources) await Promise.all([feedSoundCards(), plant.refreshAsset(assetId)])
    })

  return reactive({
    ...{ assetId, remembered, status, silence, act, connect, save },
    setUp: computed(() => remembered.value!.setUp),
    connection: computed(() => status.value?.connection ?? null),
  })
}
