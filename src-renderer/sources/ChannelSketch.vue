<script setup lang="ts">
import { computed } from 'vue'
import type { PreviewChannel } from '../api/types.ts'

const { channel } = defineProps<{ channel: PreviewChannel }>()
const points = computed(() => {
  const { sketch, min, max } = channel
  const height = (value: number) => (max > min ? (max - value) / (max - min) : 0.5)
  return sketch.map((value, at) => `${at / sketch.length},${height(value)}`).join(' ')
})
</script>

<template>
  <svg
    viewBox="0 0 1 1"
    preserveAspectRatio="none"
    role="img"
    :aria-label="`Plot of ${channel.name}`"
  >
    <polyline :points />
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  height: 28px;
  overflow: visible;
}
polyline {
  fill: none;
  stroke: currentColor;
  stroke-width: 0.8;
  vector-effect: non-scaling-stroke;
}
</style>
