<script setup lang="ts">
import type { MethodResult, Outcome } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import ConfusionMatrix from './ConfusionMatrix.vue'

/** More classes than this need the whole width for their matrix. */
const MOST_SIDE_BY_SIDE = 4

defineProps<{
  results: (Pick<MethodResult, 'confusion' | 'perClass'> & { name: string })[]
  classes: Outcome['classes']
}>()
</script>

<template>
  <PanelBox title="What it called each tested measurement">
    <div class="matrices" :class="classes.length > MOST_SIDE_BY_SIDE ? 'stack' : 'halves'">
      <ConfusionMatrix v-for="result in results" :key="result.name" :result :classes />
    </div>
  </PanelBox>
</template>

<style scoped>
.matrices {
  gap: 22px;
}
</style>
