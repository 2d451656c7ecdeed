<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { api } from '../api/client.ts'
import { useAnswer } from '../api/use-answer.ts'
import type { Span } from '../charts/scale.ts'
import ZoomPlot from '../charts/ZoomPlot.vue'
import { useTheme } from '../stores/theme.ts'
import { curveOption, spectrumCurve, waveformCurve, type Curve } from './record-options.ts'

const { measurementId, sensor } = defineProps<{ measurementId: number; sensor: string }>()
const theme = useTheme()
const seconds = ref<Span | null>(null)
/** Kept from one measurement to the next, so that a line can be followed through time. */
const hertz = ref<Span | null>(null)

watch([() => measurementId, () => sensor], () => (seconds.value = null))

const plot = useAnswer(() =>
  api.measurements.plot({ measurementId, sensor, seconds: seconds.value ?? undefined }),
)
const waveform = computed(() => plot.value && waveformCurve(plot.value))
const spectrum = computed(() => plot.value && spectrumCurve(plot.value, hertz.value))

const plotOf = (curve: Curve) => ({
  x: curve.x,
  y: curve.y,
  draw: (span: Span, columns: number) => curveOption(curve, span, columns, theme.palette),
})
</script>

<template>
  <div class="halves">
    <ZoomPlot v-if="waveform" v-model:zoom="seconds" label="Waveform" v-bind="plotOf(waveform)" />
    <ZoomPlot v-if="spectrum" v-model:zoom="hertz" label="Spectrum" v-bind="plotOf(spectrum)" />
  </div>
</template>

<style scoped>
.halves {
  height: 176px;
}
</style>
