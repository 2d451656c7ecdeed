import { computed, ref, watch } from 'vue'
import { TARGETS, type Target } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useAnswer } from '../api/use-answer.ts'

/** What is to be learned, starting with the target that has labels, and what there is to learn it from. */
export function useLesson(asset: () => Asset) {
  const target = ref<Target>('level')
  const readiness = useAnswer(async () => {
    const ask = (target: Target) => api.training.readiness({ assetId: asset().id, target })
    const [level, condition] = await Promise.all(TARGETS.map(ask))
    return { level, condition }
  })
  watch(
    readiness,
    (first) => first?.level.obstacle && !first.condition.obstacle && (target.value = 'condition'),
    { once: true },
  )
  return {
    target,
    ready: computed(() => readiness.value?.[target.value]),
    sensors: computed(() =>
      asset().sensors.filter(({ kind }) => ['vibration', 'sound', 'thermal'].includes(kind)),
    ),
  }
}
