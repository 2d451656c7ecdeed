<script setup lang="ts">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { ref } from 'vue'
import type { Asset } from '../api/types.ts'
import { useTraining } from '../stores/training.ts'
import ExperimentsPart from './ExperimentsPart.vue'
import InsidePart from './InsidePart.vue'
import ModelPart from './ModelPart.vue'

const { asset } = defineProps<{ asset: Asset }>()

const PARTS = { model: ModelPart, experiments: ExperimentsPart, inside: InsidePart }
const part = ref<keyof typeof PARTS>(
  useTraining().isExperimenting(asset.id) ? 'experiments' : 'model',
)
</script>

<template>
  <div class="page train">
    <NRadioGroup v-model:value="part" name="part" size="small">
      <NRadioButton value="model">Model</NRadioButton>
      <NRadioButton value="experiments">Experiments</NRadioButton>
      <NRadioButton value="inside">Look inside</NRadioButton>
    </NRadioGroup>
    <KeepAlive exclude="InsidePart"><component :is="PARTS[part]" :asset /></KeepAlive>
  </div>
</template>

<style scoped>
.train {
  gap: 8px;
  padding-top: 8px;
}
.train > .columns {
  display: grid;
  grid-template-columns: 300px minmax(0, 1fr);
  align-items: start;
  gap: 10px;
}
.train :deep(.meaning) {
  padding: 8px 12px;
  border-left: 3px solid var(--accent);
  border-radius: 4px;
  background: var(--raised);
}
.train :deep(.past) {
  max-height: 320px;
  margin: 0 -8px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
.train :deep(details > .stack) {
  gap: 8px;
  padding-top: 8px;
}
</style>
