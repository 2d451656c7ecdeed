<script setup lang="ts">
import { ref } from 'vue'
import { spectrumFigure, unnamed } from '../analyse/figures.ts'
import type { SensorRecord } from '../analyse/types.ts'
import WaveformStrip from '../analyse/WaveformStrip.vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import CurvePlot from '../charts/CurvePlot.vue'
import type { Span } from '../charts/scale.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'

const { measurementId, record } = defineProps<{ measurementId: number; record: SensorRecord }>()
/** Kept from one measurement to the next, so that a line can be followed through time. */
const hertz = ref<Span | null>(null)

const source = () => ({ measurementId, sensor: record.sensor })
const waveform = useLatest(() => record.holds === 'waveform' && source(), api.measurements.plot)
const spectrum = useLatest(source, api.analysis.spectrum)
</script>

<template>
  <AwaitedAnswer v-slot="{ answer }" class="plots" :of="spectrum">
    <div class="side-by-side">
      <AwaitedAnswer v-if="record.holds === 'waveform'" v-slot="shown" :of="waveform"
        ><WaveformStrip :waveform="shown.answer"
      /></AwaitedAnswer>
      <CurvePlot
        v-model:zoom="hertz"
        label="Spectrum"
        :figure="unnamed(spectrumFigure(answer, { axis: 'hz', decibels: false }))"
      />
    </div>
  </AwaitedAnswer>
</template>

<style scoped>
.plots {
  height: 176px;
}
.side-by-side {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 12px;
}
</style>
