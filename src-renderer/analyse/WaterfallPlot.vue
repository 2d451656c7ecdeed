<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { figure } from '../../src-main/api/constants.ts'
import { lineSeries } from '../charts/curve.ts'
import type { Axis, Span } from '../charts/scale.ts'
import ZoomPlot from '../charts/ZoomPlot.vue'
import { useTheme } from '../stores/theme.ts'
import { fileName, whole } from '../wording.ts'
import { shortWhen, titleText } from './titles.ts'
import type { Title, Waterfall } from './types.ts'
import { useBench } from './use-bench.ts'
import { useChoices } from './use-choices.ts'
import { stacked, waterfallCurves } from './waterfall.ts'

const GUTTER = 124

const { waterfall } = defineProps<{ waterfall: Waterfall }>()
const [bench, choices, theme] = [useBench(), useChoices(), useTheme()]
const zoom = ref<Span | null>(null)

const laid = computed(() => waterfallCurves(waterfall, choices))
const stack = computed(() => stacked(laid.value, zoom.value ?? laid.value.whole))
const x = computed((): Axis => ({
  title: `Frequency (${laid.value.x.unit})`,
  kind: 'linear',
  span: laid.value.whole,
}))
const y = computed((): Axis => ({
  title: `${laid.value.y.name} (${laid.value.y.unit}), each trace raised by ${figure(stack.value.apart)}`,
  kind: 'linear',
  span: stack.value.span,
}))
watch(
  () => laid.value.whole[1].toPrecision(2),
  () => (zoom.value = null),
)

const isChosen = ({ id }: Title) => id === bench.source?.measurementId
const labelOf = (title: Title) =>
  shortWhen(title, bench.browsing.answer!) ?? `${whole(title.number)} · ${fileName(title.file)}`

function draw(_: Span, columns: number) {
  const { accent, warning } = theme.palette
  const series = waterfall.traces.map(({ title }, at) => ({
    ...lineSeries(stack.value.pointsOf(at, columns), isChosen(title) ? warning : accent),
    silent: true,
    z: isChosen(title) ? 4 : 3,
  }))
  return { series }
}
</script>

<template>
  <ZoomPlot v-slot="{ scales }" v-model:zoom="zoom" label="Waterfall" :x :y :draw :gutter="GUTTER">
    <button
      v-for="({ title }, at) in waterfall.traces"
      :key="title.id"
      class="entry clipped"
      :style="{ top: `${scales.y.toPixel(stack.feet[at])}px`, width: `${GUTTER + 8}px` }"
      :aria-current="isChosen(title)"
      :title="titleText(title, bench.browsing.answer!)"
      @click="bench.place.number = title.number"
    >
      {{ labelOf(title) }}
    </button>
  </ZoomPlot>
</template>

<style scoped>
.entry {
  position: absolute;
  left: 100%;
  padding: 0 6px;
  color: var(--muted);
  font-size: 11px;
  line-height: 13px;
  translate: 0 -50%;
  pointer-events: auto;
}
.entry[aria-current='true'] {
  color: var(--warning);
  font-weight: 600;
}
</style>
