<script setup lang="ts">
import { computed, ref } from 'vue'
import { bringsRecords } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import { createSpectrumPainter } from './draw-spectrum.ts'
import { AXIS_HEIGHT, createTracePainter } from './draw-traces.ts'
import type { Sheet } from './drawing.ts'
import LevelMeter from './LevelMeter.vue'
import LiveCanvas from './LiveCanvas.vue'
import LiveFrame from './LiveFrame.vue'
import { useLive } from './use-live.ts'
import { useSignals } from './use-signals.ts'

const SPANS = [
  [Infinity, 'Whole range'],
  [5000, 'To 5000 Hz'],
  [1000, 'To 1000 Hz'],
] as const

const live = useLive()
const { traces, meters, spectrum, picture, regions, sensor } = useSignals(live.assetId)
const [drawTraces, drawSpectrum] = [createTracePainter(), createSpectrumPainter()]
const topHz = ref<number>(Infinity)
const hasPicture = computed(() => picture.value !== null)
const analysed = computed({
  get: () => spectrum.value?.sensor,
  set: (name) => (sensor.value = name),
})
const awaited = computed(() =>
  live.setUp.sources.some(bringsRecords)
    ? 'No waveform or picture has arrived yet. Overall values show in Status.'
    : 'Waiting for a signal.',
)

const paintTraces = (sheet: Sheet, nowMs: number) => drawTraces(sheet, traces.value, nowMs)
const paintSpectrum = (sheet: Sheet) =>
  spectrum.value && drawSpectrum(sheet, spectrum.value, topHz.value)
</script>

<template>
  <PanelBox v-if="meters.length > 0 || !hasPicture" title="Signals">
    <div v-if="meters.length > 0" class="signals">
      <ul :style="{ paddingBottom: `${AXIS_HEIGHT}px` }">
        <LevelMeter v-for="trace in meters" :key="trace.sensor" :trace />
      </ul>
      <LiveCanvas label="Waveforms" :paint="paintTraces" />
    </div>
    <div v-else class="signals">
      <EmptyNote>{{ awaited }}</EmptyNote>
    </div>
  </PanelBox>
  <div v-if="meters.length > 0 || hasPicture" class="pair" :class="{ tall: meters.length === 0 }">
    <PanelBox v-if="meters.length > 0" title="Spectrum" class="wide">
      <template #header>
        <ChoiceField
          v-model="analysed"
          class="pushed"
          label="Sensor of the spectrum"
          bare
          :choices="meters.map(({ sensor: name }) => [name, name] as const)"
        />
        <ChoiceField v-model="topHz" label="Frequency range" bare :choices="SPANS" />
      </template>
      <LiveCanvas label="Live spectrum" :paint="paintSpectrum" />
    </PanelBox>
    <PanelBox v-if="hasPicture" title="Thermal frame" class="narrow">
      <LiveFrame :picture="() => picture!" :regions />
    </PanelBox>
  </div>
</template>

<style scoped>
.signals {
  display: flex;
  gap: 12px;
  min-height: 222px;
}
ul {
  display: flex;
  flex: 0 0 215px;
  flex-direction: column;
  min-width: 0;
}
.pair {
  display: flex;
  gap: 12px;
  height: 236px;
}
.tall {
  height: 480px;
}
.wide {
  flex: 4;
}
.narrow {
  flex: 3;
}
</style>
