<script setup lang="ts">
import { computed } from 'vue'
import ChoiceField from '../components/ChoiceField.vue'
import { whole } from '../wording.ts'
import { useBench } from './use-bench.ts'

const bench = useBench()

/** A held measurement goes by its number. */
const chosen = computed({
  get: () => (typeof bench.overlay === 'string' ? bench.overlay : (bench.overlay?.number ?? null)),
  set(value) {
    bench.overlay = typeof value === 'number' ? bench.browsing.answer!.chosen : value
  },
})
const choices = computed(() => {
  const { number } = bench.browsing.answer!.chosen
  const listed: [typeof chosen.value, string][] = [
    [null, 'No overlay'],
    ['baseline', 'Over the baseline'],
    [number, 'Hold this one'],
  ]
  const held = chosen.value
  if (typeof held === 'number' && held !== number) listed.push([held, `Over no. ${whole(held)}`])
  return listed
})
</script>

<template>
  <ChoiceField v-model="chosen" label="Overlay" bare :choices />
</template>
