<script setup lang="ts">
import { computed } from 'vue'
import { figure as rounded } from '../../src-main/api/constants.ts'
import { useTheme } from '../stores/theme.ts'
import { tooltipOption } from './axes.ts'
import { fitted, lineSeries, readingAt, spanOf, visiblePoints, type Figure } from './curve.ts'
import { extremes, type Axis, type Scales, type Span } from './scale.ts'
import ZoomPlot from './ZoomPlot.vue'

/** Zooming redraws the figure's own values, and the vertical axis fits those on show. */
const { figure } = defineProps<{ label: string; figure: Figure; selects?: boolean }>()
/** Like what is emitted and the slot's `toPixel`, it is in the figure's base unit. */
const zoom = defineModel<Span | null>('zoom', { default: null })
const emit = defineEmits<{ brush: [span: Span]; pick: [x: number, perPixel: number] }>()
const theme = useTheme()

const times = ([from, to]: Span, scale: number): Span => [from * scale, to * scale]
const toBase = (span: Span) => times(span, 1 / figure.x.scale)
const curves = computed(() => [figure.curve, figure.reference ?? []].flat())
const shown = computed(() => zoom.value ?? spanOf(figure.curve))

const x = computed((): Axis => {
  const { name, unit, scale } = figure.x
  return { title: `${name} (${unit})`, kind: 'linear', span: times(spanOf(figure.curve), scale) }
})
const y = computed((): Axis => {
  const points = curves.value.flatMap((curve) => visiblePoints(curve, shown.value, 1))
  const span = fitted(figure.y.fit, extremes(points.map(([, value]) => value)))
  const { name, unit } = figure.y
  return { title: name ? `${name} (${unit})` : unit, kind: 'linear', span }
})

function draw(_: Span, columns: number) {
  const { palette } = theme
  const series = curves.value.map((curve, at) => {
    // Two to a pixel, or a dense waveform shows stripes that are not in it.
    const points = visiblePoints(curve, shown.value, 2 * columns)
    const data = points.map(([base, value]) => [base * figure.x.scale, value])
    // The reference lies on top: a fault's lines are taller, and would cover it.
    return {
      ...lineSeries(data, at ? palette.overlay : palette.accent, figure.reference ? 1.5 : 1),
      z: 2 + at,
    }
  })
  const formatter = (hovered: unknown) => {
    const [x] = (hovered as { value: number[] }[])[0].value
    const base = x / figure.x.scale
    return `${readingAt(figure, base)} at ${rounded(x, 5)} ${figure.x.unit}`
  }
  return { series, tooltip: { ...tooltipOption(palette), trigger: 'axis' as const, formatter } }
}

function pick([column]: [number, number], scales: Scales) {
  const [here, next] = toBase([scales.x.toValue(column), scales.x.toValue(column + 1)])
  emit('pick', here, next - here)
}
</script>

<template>
  <ZoomPlot
    v-slot="{ scales }"
    :zoom="zoom && times(zoom, figure.x.scale)"
    :label
    :x
    :y
    :draw
    :selects
    @update:zoom="zoom = $event && toBase($event)"
    @brush="emit('brush', toBase($event))"
    @pick="pick"
  >
    <slot :to-pixel="(base: number) => scales.x.toPixel(base * figure.x.scale)" :shown />
  </ZoomPlot>
</template>
