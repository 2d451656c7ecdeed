import { computed } from 'vue'
import { usePlant } from '../stores/plant.ts'

/** Changes whenever an asset does, or anything is saved, which is when its cases may have. */
export function useCaseStamp() {
  const plant = usePlant()
  const stamp = computed<typeof plant.assets | undefined>((before) => {
    const now = plant.assets
    const isSame = before?.length === now?.length && now?.every((one, at) => one === before![at])
    return isSame ? before : now
  })
  return () => stamp.value
}
