<script setup lang="ts">
import type { EChartsOption } from 'echarts'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'
import { useTheme } from '../stores/theme.ts'
import { frameOption, MARGIN } from './axes.ts'
import ChartCanvas from './ChartCanvas.vue'
import {
  ascending,
  clamp,
  scaleOf,
  stretchOf,
  zoomed,
  type Axis,
  type Scales,
  type Span,
} from './scale.ts'
import ZoomButtons from './ZoomButtons.vue'

/** A press that moves fewer pixels than this is a click. */
const LEAST_DRAG = 4

const {
  x,
  y,
  draw,
  selects,
  gutter = 0,
} = defineProps<{
  label: string
  x: Axis
  y: Axis
  /** The series for the stretch on show, on a plot this many pixels wide. */
  draw: (span: Span, columns: number) => EChartsOption
  /** A drag is passed on as `brush`. Otherwise it zooms. */
  selects?: boolean
  /** Pixels left free on the right, for what the slot puts there. */
  gutter?: number
}>()
/** Null shows everything. */
const zoom = defineModel<Span | null>('zoom', { default: null })
const emit = defineEmits<{ brush: [span: Span]; pick: [pixel: [number, number], scales: Scales] }>()

const theme = useTheme()
const area = useTemplateRef('area')
const size = shallowRef({ width: 600, height: 200 })
const drag = ref<Span | null>(null)
const shown = computed(() => ({ ...x, span: zoom.value ?? x.span }))
const columns = computed(() => size.value.width - MARGIN.left - MARGIN.right - gutter)
/** Pixels count from the top left of the area within the axes. */
const scales = computed<Scales>(() => ({
  x: scaleOf(shown.value, [0, columns.value]),
  y: scaleOf(y, [size.value.height - MARGIN.top - MARGIN.bottom, 0]),
}))
const option = computed(() => ({
  ...frameOption(shown.value, y, theme.palette, gutter),
  ...draw(shown.value.span, columns.value),
}))
const inset = computed(
  () => `${MARGIN.top}px ${MARGIN.right + gutter}px ${MARGIN.bottom}px ${MARGIN.left}px`,
)

function pixelOf({ clientX, clientY }: MouseEvent): [number, number] {
  const { left, top } = area.value!.getBoundingClientRect()
  return [clamp(clientX - left, [0, columns.value]), clientY - top]
}

function press(event: PointerEvent) {
  if (event.button !== 0) return
  ;(event.target as Element).setPointerCapture(event.pointerId)
  drag.value = [pixelOf(event)[0], pixelOf(event)[0]]
}

function release(event: PointerEvent) {
  if (!drag.value) return
  const [start, end] = ascending(drag.value[0], pixelOf(event)[0])
  const [from, to] = [start, end].map(scales.value.x.toValue)
  drag.value = null
  if (end - start < LEAST_DRAG) emit('pick', pixelOf(event), scales.value)
  else if (selects) emit('brush', [from, to])
  else zoom.value = stretchOf(x.span, from, to - from)
}

function turnWheel(event: WheelEvent) {
  const pivot = scales.value.x.toValue(pixelOf(event)[0])
  zoom.value = zoomed(x.span, shown.value.span, Math.exp(event.deltaY / 300), pivot)
}
</script>

<template>
  <div class="plot" @wheel.ctrl.prevent="turnWheel">
    <ChartCanvas
      class="chart"
      :option
      :label
      @resize="size = $event"
      @pointerdown="press"
      @pointermove="drag && (drag[1] = pixelOf($event)[0])"
      @pointerup="release"
      @pointercancel="drag = null"
    />
    <div ref="area" class="area" :style="{ inset }">
      <slot :scales />
      <div
        v-if="drag"
        class="drag"
        :style="{ left: `${Math.min(...drag)}px`, width: `${Math.abs(drag[1] - drag[0])}px` }"
      />
    </div>
    <ZoomButtons v-model="zoom" class="buttons" :whole="x.span" />
  </div>
</template>

<style scoped>
.plot {
  position: relative;
  isolation: isolate;
  user-select: none;
}
.chart {
  position: absolute;
  inset: 0;
  touch-action: pan-y;
}
.chart :deep(canvas) {
  cursor: crosshair;
}
.area {
  position: absolute;

  pointer-events: none;
}
.drag {
  position: absolute;
  inset-block: 0;
  background: color-mix(in srgb, var(--accent) 25%, transparent);
}
.buttons {
  position: absolute;
  right: 10px;
  bottom: 0;
}
</style>
