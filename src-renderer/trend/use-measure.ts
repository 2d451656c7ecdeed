import { computed, ref } from 'vue'
import type { Measure } from './measures.ts'

/** The measure on show: the first on offer, until the user chooses another. */
export function useMeasure(offered: () => Measure[]) {
  const chosen = ref<string>()
  const measures = computed(offered)
  const measure = computed(
    () => measures.value.find(({ name }) => name === chosen.value) ?? measures.value[0],
  )
  const name = computed({ get: () => measure.value.name, set: (name) => (chosen.value = name) })
  return { measures, measure, name, log: ref(true) }
}
