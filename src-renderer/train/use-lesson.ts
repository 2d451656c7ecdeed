import { computed, ref, watch } from 'vue'
import { TARGETS, type Target } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'

async function readinessOf(assetId: number) {
  const ask = (target: Target) => api.training.readiness({ assetId, target })
  const [level, condition] = await Promise.all(TARGETS.map(ask))
  return { level, condition }
}

/** What is to be learned, starting with the target that has labels, and what there is to learn it from. */
export function useLesson(asset: () => Asset) {
  const target = ref<Target>('level')
  const readiness = useLatest(() => asset().id, readinessOf, asset)
  watch(
    () => readiness.current,
    (first) => first?.level.obstacle && !first.condition.obstacle && (target.value = 'condition'),
    { once: true },
  )
  return {
    target,
    readiness,
    ready: computed(() => readiness.current?.[target.value]),
    sensors: computed(() =>
      asset().sensors.filter(({ kind }) => ['vibration', 'sound', 'thermal'].includes(kind)),
    ),
  }
}
