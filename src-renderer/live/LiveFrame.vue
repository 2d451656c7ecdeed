<script setup lang="ts">
import { computed } from 'vue'
import { boxStatistics, degrees, fullSpan } from '../../src-main/api/constants.ts'
import type { Box, Region, SpanC, Thermogram } from '../../src-main/api/constants.ts'
import FrameCanvas from '../thermal/FrameCanvas.vue'
import FrameShape from '../thermal/FrameShape.vue'

/** A scale that followed every frame would make the colours flicker. */
const SLACK_K = 3

/** `picture` is a function, so that a new frame redraws this alone. */
const { picture } = defineProps<{ picture: () => Thermogram | null; regions: Region[] }>()
const shown = computed<Thermogram>((before) => picture() ?? before!)

const span = computed<SpanC>((before) => {
  const [coldC, hotC] = fullSpan(shown.value)
  const fits = before && Math.abs(coldC - before[0]) < SLACK_K && hotC <= before[1]
  return fits && hotC > before[1] - SLACK_K ? before : [coldC, hotC]
})

function hottestIn(box: Box) {
  const frame = shown.value
  const figures = 'celsius' in frame && boxStatistics(frame.celsius, frame.width, box)
  return figures ? degrees(figures.maxC) : undefined
}
</script>

<template>
  <FrameCanvas class="frame" :picture="shown" :span label="Live thermal frame">
    <FrameShape
      v-for="(box, at) in regions"
      :key="at"
      :box
      :size="shown"
      look="detected"
      :label="hottestIn(box)"
    />
  </FrameCanvas>
</template>

<style scoped>
.frame {
  flex: 1;
}
</style>
