<script setup lang="ts">
import type { MethodResult, Outcome } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import ConfusionMatrix from './ConfusionMatrix.vue'

defineProps<{
  results: (Pick<MethodResult, 'confusion' | 'perClass'> & { name: string })[]
  classes: Outcome['classes']
}>()
</script>

<template>
  <PanelBox title="What it called each tested measurement">
    <div class="matrices">
      <ConfusionMatrix v-for="result in results" :key="result.name" :result :classes />
    </div>
  </PanelBox>
</template>

<style scoped>
.matrices {
  display: flex;
  flex-wrap: wrap;
  gap: 12px 22px;
}
.matrices > * {
  flex: auto;
}
</style>
