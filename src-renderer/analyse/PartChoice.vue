<script setup lang="ts">
import { computed } from 'vue'
import ChoiceField from '../components/ChoiceField.vue'
import { useBench } from './use-bench.ts'

const bench = useBench()
const choices = computed(() => {
  const parts = bench.waveform.answer?.parts ?? 1
  const secondsAt = (at: number) => ((at * bench.record!.seconds) / parts).toFixed(0)
  return Array.from(
    { length: parts },
    (_, at) => [at, `${secondsAt(at)}–${secondsAt(at + 1)} s`] as const,
  )
})
</script>

<template>
  <ChoiceField
    v-if="choices.length > 1"
    :model-value="Math.min(bench.part, choices.length - 1)"
    label="Part of the record"
    bare
    :choices
    @update:model-value="bench.part = $event"
  />
</template>
