<script setup lang="ts">
import { computed, watch } from 'vue'
import type { WaveformPlot } from '../api/types.ts'
import CurvePlot from '../charts/CurvePlot.vue'
import type { Span } from '../charts/scale.ts'
import { unnamed, waveformFigure } from './figures.ts'

const { waveform } = defineProps<{ waveform: WaveformPlot }>()
const zoom = defineModel<Span | null>('zoom', { default: null })
const figure = computed(() => unnamed(waveformFigure(waveform)))

watch(figure, () => (zoom.value = null))
</script>

<template>
  <CurvePlot v-model:zoom="zoom" label="Waveform" :figure>
    <p v-if="waveform.parts > 1" class="small muted">
      Part {{ waveform.part + 1 }} of {{ waveform.parts }}
    </p>
  </CurvePlot>
</template>

<style scoped>
p {
  position: absolute;
  bottom: -42px;
}
</style>
