<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { whole } from '../wording.ts'

const { ids } = defineProps<{ ids: number[]; label: string }>()
const frameId = defineModel<number>()
const index = computed({
  get: () => ids.indexOf(frameId.value!),
  set: (at) => (frameId.value = ids[at]),
})
</script>

<template>
  <div class="scrubber">
    <NButton size="tiny" aria-label="Earlier frame" :disabled="index < 1" @click="index--"
      >‹</NButton
    >
    <input v-model.number="index" type="range" min="0" :max="ids.length - 1" :aria-label="label" />
    <NButton
      size="tiny"
      aria-label="Later frame"
      :disabled="index >= ids.length - 1"
      @click="index++"
      >›</NButton
    >
    <span class="small muted number">{{ whole(index + 1) }} of {{ whole(ids.length) }}</span>
  </div>
</template>

<style scoped>
.scrubber {
  display: flex;
  align-items: center;
  gap: 6px;
}
input {
  flex: 1;
  min-width: 0;
  accent-color: var(--accent);
}
span {
  min-width: 64px;
}
</style>
