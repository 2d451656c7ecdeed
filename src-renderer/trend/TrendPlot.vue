<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { figure } from '../../src-main/api/constants.ts'
import { isWithin, stretchOf, type Scales, type Span } from '../charts/scale.ts'
import ZoomPlot from '../charts/ZoomPlot.vue'
import { useTheme } from '../stores/theme.ts'
import { whole } from '../wording.ts'
import EventMarks from './EventMarks.vue'
import { whenOf, type Measure } from './measures.ts'
import { tellingPlaces } from './telling.ts'
import { lookOf, marksOf, nearestMark, timeAxis, trendOption, valueAxis } from './trend-option.ts'
import type { Trend } from './trend-option.ts'

/** A mark is at least five pixels wide, so columns of two still overlap. */
const COLUMN_PIXELS = 2

const {
  view,
  measure,
  log,
  current,
  alsoShow = [],
} = defineProps<{
  view: Trend
  measure: Measure
  log: boolean
  /** The place of the point to ring. */
  current: number | null
  /** Values that the vertical axis must reach. */
  alsoShow?: number[]
}>()
const emit = defineEmits<{ open: [at: number] }>()

const theme = useTheme()
const zoom = ref<Span | null>(null)
const values = computed(() => view.points.map(measure.of))
const x = computed(() => timeAxis(view))
/** Any number of columns keeps the lowest and the highest, which is all that the axis needs. */
const y = computed(() => {
  const places = tellingPlaces(view.points, values.value, zoom.value ?? x.value.span, 1)
  const shown = places.map((at) => Number(values.value[at]))
  return valueAxis(`${measure.name} (${measure.unit})`, [...shown, ...alsoShow], log)
})
const marksAt = (places: number[]) => marksOf(view.points, values.value, y.value, places)
const marksIn = (span: Span, columns: number) =>
  marksAt(tellingPlaces(view.points, values.value, span, columns / COLUMN_PIXELS))
const ringed = computed(() => (current === null ? undefined : marksAt([current])[0]))

function describe(at: number): string {
  const [point, value] = [view.points[at], values.value[at]]
  const reading = value === null ? 'no value' : `${figure(value)} ${measure.unit}`
  return `Measurement ${whole(at + 1)}\n${whenOf(point, view.points[0])}\n${lookOf(point).name}, ${reading}`
}

const draw = (span: Span, columns: number) =>
  trendOption(marksIn(span, columns), { palette: theme.palette, describe })

function pick(pixel: [number, number], scales: Scales) {
  const span = zoom.value ?? x.value.span
  const marks = marksIn(span, scales.x.toPixel(span[1]))
  if (marks.length > 0) emit('open', nearestMark(marks, pixel, scales).at)
}

function zoomTo([from, to]: Span) {
  const room = 0.05 * (to - from)
  zoom.value = stretchOf(x.value.span, from - room, to - from + 2 * room)
}

watch(
  () => current,
  () => {
    if (!zoom.value || !ringed.value || isWithin(ringed.value.x, zoom.value)) return
    const width = zoom.value[1] - zoom.value[0]
    zoom.value = stretchOf(x.value.span, ringed.value.x - width / 2, width)
  },
)

defineExpose({ zoomTo })
</script>

<template>
  <ZoomPlot
    v-slot="{ scales }"
    v-model:zoom="zoom"
    :label="`Trend of ${y.title}`"
    :x
    :y
    :draw
    @pick="pick"
  >
    <EventMarks :events="view.events ?? []" :shown="zoom ?? x.span" :scale="scales.x" />
    <slot :scales :y />
    <div
      v-if="ringed && isWithin(ringed.x, zoom ?? x.span)"
      class="ring"
      :style="{ left: `${scales.x.toPixel(ringed.x)}px`, top: `${scales.y.toPixel(ringed.y)}px` }"
    />
  </ZoomPlot>
</template>

<style scoped>
.ring {
  position: absolute;
  width: 19px;
  height: 19px;
  translate: -50% -50%;
  border: 2px solid var(--accent);
  border-radius: 50%;
  box-shadow: 0 0 0 1px var(--panel);
}
</style>
