<script setup lang="ts">
import { computed } from 'vue'
import { AS_RECORDED, USUAL_SPECTRUM } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import CurvePlot from '../charts/CurvePlot.vue'
import { clamp, type Span } from '../charts/scale.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import NumberField from '../components/NumberField.vue'
import { spectrumFigure, unnamed } from './figures.ts'
import { useBench } from './use-bench.ts'
import { useChoices } from './use-choices.ts'

const [bench, choices] = [useBench(), useChoices()]
const band = computed(() => bench.settingsFor('envelope').bandHz!)

/** Coarse, because a resonance is a hump and not a line. */
const overview = useLatest(
  () =>
    bench.source && {
      ...bench.source,
      display: { ...AS_RECORDED, units: choices.display.units },
      settings: { ...USUAL_SPECTRUM, lines: 400, maxHz: bench.record!.rateHz / 2 },
    },
  api.analysis.spectrum,
)
const figure = computed(
  () =>
    overview.answer && unnamed(spectrumFigure(overview.answer, { axis: 'hz', decibels: false })),
)

function choose([lowHz, highHz]: Span) {
  choices.settings.bandHz = [Math.max(0, Math.round(lowHz)), Math.round(highHz)]
}

function shading(toPixel: (hz: number) => number, shown: Span) {
  const [from, to] = band.value.map((hz) => toPixel(clamp(hz, shown)))
  return { left: `${from}px`, width: `${Math.max(0, to - from)}px` }
}
</script>

<template>
  <div class="picker">
    <div class="stack">
      <NumberField
        :model-value="Math.round(band[0])"
        label="Band from"
        unit="Hz"
        @commit="choose([$event, band[1]])"
      />
      <NumberField
        :model-value="Math.round(band[1])"
        label="Band to"
        unit="Hz"
        @commit="choose([band[0], $event])"
      />
    </div>
    <AwaitedAnswer :of="overview">
      <CurvePlot v-slot="{ toPixel, shown }" label="Band" :figure="figure!" selects @brush="choose">
        <div class="band" :style="shading(toPixel, shown)" />
        <p class="hint small muted">Drag to choose the band</p>
      </CurvePlot>
    </AwaitedAnswer>
  </div>
</template>

<style scoped>
.picker {
  display: grid;
  grid-template-columns: 92px minmax(0, 1fr);
  gap: 8px;
}
.band {
  position: absolute;
  inset-block: 0;
  border-inline: 1px solid var(--second);
  background: color-mix(in srgb, var(--second) 16%, transparent);
}
.hint {
  position: absolute;
  top: 0;
  left: 6px;
}
</style>
