<script setup lang="ts">
import { ref } from 'vue'
import AwaitedAnswer from '../analyse/AwaitedAnswer.vue'
import { spectrumFigure, unnamed } from '../analyse/figures.ts'
import { useLatest } from '../analyse/use-latest.ts'
import WaveformStrip from '../analyse/WaveformStrip.vue'
import { api } from '../api/client.ts'
import CurvePlot from '../charts/CurvePlot.vue'
import type { Span } from '../charts/scale.ts'

const { measurementId, sensor } = defineProps<{ measurementId: number; sensor: string }>()
/** Kept from one measurement to the next, so that a line can be followed through time. */
const hertz = ref<Span | null>(null)

const waveform = useLatest(() => ({ measurementId, sensor }), api.measurements.plot)
const spectrum = useLatest(
  () => waveform.answer && { measurementId, sensor },
  api.analysis.spectrum,
)
</script>

<template>
  <AwaitedAnswer v-slot="{ answer }" class="plots" :of="waveform">
    <div class="halves">
      <WaveformStrip :waveform="answer" />
      <CurvePlot
        v-if="spectrum.answer"
        v-model:zoom="hertz"
        label="Spectrum"
        :figure="unnamed(spectrumFigure(spectrum.answer, { axis: 'hz', decibels: false }))"
      />
    </div>
  </AwaitedAnswer>
</template>

<style scoped>
.plots {
  height: 176px;
}
</style>
