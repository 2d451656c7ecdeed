<script setup lang="ts">
import { computed, ref } from 'vue'
import { extremes, isWithin, type Axis, type Scales, type Span } from '../charts/scale.ts'
import ZoomPlot from '../charts/ZoomPlot.vue'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useTheme } from '../stores/theme.ts'
import EventMarks from '../trend/EventMarks.vue'
import { whole } from '../wording.ts'
import CurveKey from './CurveKey.vue'
import { curvesOption, spanOfCurves, trendCurves, type TrendMeasure } from './plots.ts'
import { useThermal } from './use-thermal.ts'

const MEASURES = [
  ['temperature', 'Temperature'],
  ['rise', 'Rise'],
] as const

const [thermal, theme] = [useThermal(), useTheme()]
const trend = computed(() => thermal.trend.current)
const measure = ref<TrendMeasure>('temperature')
const zoom = ref<Span | null>(null)
const curves = computed(() => (trend.value ? trendCurves(trend.value, measure.value) : []))

const x = computed((): Axis => {
  const { axis, positions } = thermal.timeline!
  const [first, last] = extremes(positions)
  const kind = ({ date: 'date', elapsed: 'linear', order: 'count' } as const)[axis.kind]
  return { title: axis.title, kind, span: [first, last > first ? last : first + 1] }
})
const y = computed((): Axis => ({
  title: measure.value === 'rise' ? 'Over baseline (°C)' : 'Maximum (°C)',
  kind: 'linear',
  span: spanOfCurves(curves.value, 10),
}))
const shownAt = computed(() =>
  [thermal.shownId, thermal.otherId]
    .map((id) => thermal.timeline!.positions[thermal.timeline!.ids.indexOf(id!)])
    .filter((position) => isWithin(position, zoom.value ?? x.value.span)),
)

function pick([pixel]: [number, number], scales: Scales) {
  const gap = ({ x }: { x: number }) => Math.abs(scales.x.toPixel(x) - pixel)
  thermal.frameId = trend.value!.points.reduce((a, b) => (gap(b) < gap(a) ? b : a)).frameId
}
</script>

<template>
  <PanelBox title="Trend">
    <template #header>
      <CurveKey :curves />
      <ChoiceField v-model="measure" class="pushed" bare label="Trend of" :choices="MEASURES" />
    </template>
    <WaitingNote v-if="!trend" class="plot" :of="thermal.trend" />
    <EmptyNote v-else-if="trend.points.length < 2" class="plot">
      A trend needs two frames with temperatures. Import more as they are taken.
    </EmptyNote>
    <template v-else>
      <ZoomPlot
        v-slot="{ scales }"
        v-model:zoom="zoom"
        class="plot"
        label="Temperature trend"
        :x
        :y
        :draw="() => curvesOption(curves, theme.palette)"
        @pick="pick"
      >
        <EventMarks :events="thermal.timeline!.events" :shown="zoom ?? x.span" :scale="scales.x" />
        <i v-for="(at, key) in shownAt" :key :style="{ left: `${scales.x.toPixel(at)}px` }" />
      </ZoomPlot>
      <p v-if="trend.frames > trend.points.length" class="small muted">
        The hottest frame of each stretch, out of {{ whole(trend.frames) }}.
      </p>
    </template>
  </PanelBox>
</template>

<style scoped>
.plot {
  flex: none;
  height: 150px;
}
i {
  position: absolute;
  inset-block: 0;
  border-left: 1px solid var(--ink);
}
</style>
