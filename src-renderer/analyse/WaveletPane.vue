<script setup lang="ts">
import { computed, ref } from 'vue'
import { figure } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import type { Axis, Span } from '../charts/scale.ts'
import ZoomPlot from '../charts/ZoomPlot.vue'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import DisplayFields from './DisplayFields.vue'
import type { SensorRecord } from './types.ts'
import { useBench } from './use-bench.ts'
import { useChoices } from './use-choices.ts'
import WaveformStrip from './WaveformStrip.vue'
import { RAMP_DECIBELS, RAMP_GRADIENT, waveletPicture } from './wavelet-picture.ts'

const { record } = defineProps<{ record: SensorRecord }>()
const [bench, choices] = [useBench(), useChoices()]
const seconds = ref<Span | null>(null)

/** The part of a long record that the waveform shows, and else the whole. */
const whole = computed((): Span => {
  const { part = 0, parts = 1 } = bench.waveform.answer ?? {}
  return [(part * record.seconds) / parts, ((part + 1) * record.seconds) / parts]
})

const map = useLatest(
  () =>
    bench.source && {
      ...bench.source,
      units: choices.display.units,
      seconds: seconds.value ?? whole.value,
    },
  api.analysis.wavelet,
)
const picture = computed(() => map.answer && waveletPicture(map.answer))
/** The stretch that was really mapped, which both plots show. */
const zoom = computed({
  get: () => map.answer?.seconds ?? null,
  set: (wanted) => (seconds.value = wanted),
})

const x = computed((): Axis => ({ title: 'Time (s)', kind: 'linear', span: whole.value }))
const y = computed((): Axis => {
  const rows = map.answer!.frequenciesHz
  const halfRow = Math.sqrt(rows[1] / rows[0])
  return { title: 'Frequency (Hz)', kind: 'log', span: [rows[0] / halfRow, rows.at(-1)! * halfRow] }
})
</script>

<template>
  <div class="pane">
    <div class="row">
      <DisplayFields :record raw />
      <p v-if="picture" class="key pushed small muted">
        −{{ RAMP_DECIBELS }} dB <span :style="{ background: RAMP_GRADIENT }" />
        {{ figure(picture.highest) }} {{ map.answer!.shown.unit }} peak
      </p>
    </div>
    <AwaitedAnswer :of="map">
      <ZoomPlot v-model:zoom="zoom" label="Wavelet map" :x :y :draw="() => ({})">
        <img :src="picture!.url" alt="" />
      </ZoomPlot>
    </AwaitedAnswer>
    <p class="small muted">
      Morlet wavelet: an impact is an upright streak, a tone a level band. Move along a long record
      with ‹ and ›.
    </p>
    <AwaitedAnswer v-slot="{ answer }" :of="bench.waveform">
      <WaveformStrip v-model:zoom="zoom" :waveform="answer" />
    </AwaitedAnswer>
  </div>
</template>

<style scoped>
.pane {
  grid-template-rows: auto minmax(190px, 5fr) auto minmax(116px, 2fr);
}
img {
  display: block;
  width: 100%;
  height: 100%;
}
.key {
  align-self: end;
}
.key span {
  display: inline-block;
  width: 140px;
  height: 9px;
  border-radius: 2px;
}
</style>
