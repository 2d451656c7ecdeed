<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { figure, LEVEL_COLOURS, LEVELS } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { IndicatorTrend } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import { clamp, isWithin, type Scales, type Span } from '../charts/scale.ts'
import ZoomPlot from '../charts/ZoomPlot.vue'
import LevelName from '../components/LevelName.vue'
import { useTheme } from '../stores/theme.ts'
import EventMarks from '../trend/EventMarks.vue'
import { lookOfLevel, nearestMark, timeAxis } from '../trend/trend-option.ts'
import { shortMoment, whole } from '../wording.ts'
import {
  indicatorAxis,
  indicatorOption,
  LIMIT_DASHES,
  markOf,
  type TrendPoint,
} from './indicator-option.ts'
import type { Choice } from './sensor-table.ts'

const { trend, request, log } = defineProps<{
  trend: IndicatorTrend
  request: Choice & { assetId: number }
  log: boolean
  /** What the button that leads to a point's measurement says. */
  opens: string
  /** The sensor has failed since its last point, so a Normal there is not of the present. */
  hasFailed?: boolean
}>()
const emit = defineEmits<{ open: [measurementId: number] }>()
const theme = useTheme()
const zoom = ref<Span | null>(null)
/** Null follows the latest. */
const pickedId = ref<number | null>(null)

const closer = useLatest(
  () =>
    trend.axis.kind === 'date' &&
    trend.isThinned &&
    zoom.value && { ...request, from: zoom.value[0], to: zoom.value[1] },
  api.health.trend,
  () => trend,
)
const shown = computed(() => (zoom.value && closer.answer?.points.length ? closer.answer : trend))
const points = computed(() => shown.value.points)

const x = computed(() => timeAxis(trend))
const span = computed(() => zoom.value ?? x.value.span)
const y = computed(() => {
  const within = points.value.filter((point) => isWithin(point.x, span.value))
  return indicatorAxis(within.length > 0 ? within : points.value, trend.unit, log)
})
const marks = computed(() =>
  points.value
    .map((one, at) => markOf(one, at, y.value))
    .filter((mark) => isWithin(mark.x, span.value)),
)
const current = computed(() => {
  const at = points.value.findIndex(({ measurementId }) => measurementId === pickedId.value)
  return at < 0 ? points.value.length - 1 : at
})
const point = computed(() => points.value[current.value])

const amount = (value: number) => `${figure(value)} ${trend.unit}`

const whenOf = ({ x }: TrendPoint) =>
  trend.axis.kind === 'date' ? shortMoment(x) : `${trend.axis.title}: ${figure(x, 6)}`

const dutyOf = ({ duty: { speed, speedUnit, load } }: TrendPoint) =>
  [speed !== null && `${figure(speed, 4)} ${speedUnit}`, load !== null && `load ${figure(load)}`]
    .filter(Boolean)
    .join(', ')

function describe(at: number): string {
  const one = points.value[at]
  return `${whenOf(one)}\n${amount(one.value)}, ${lookOfLevel(one.level).name}\n${dutyOf(one)}`.trim()
}

const lines = computed(() => [
  { name: 'Baseline', value: point.value.baseline, colour: 'var(--muted)', dashes: [] },
  ...point.value.limits.map((value, at) => ({
    name: `${LEVELS[at + 1].name} above`,
    value,
    colour: LEVEL_COLOURS[at + 1],
    dashes: LIMIT_DASHES[at],
  })),
])

const draw = (edges: Span) =>
  indicatorOption(points.value, {
    marks: marks.value,
    edges,
    palette: theme.palette,
    describe,
  })

const choose = (at: number) =>
  (pickedId.value = points.value[clamp(at, [0, points.value.length - 1])].measurementId)

const pick = (pixel: [number, number], scales: Scales) =>
  marks.value.length > 0 && choose(nearestMark(marks.value, pixel, scales).at)

const open = () => emit('open', point.value.measurementId)
</script>

<template>
  <div class="sides">
    <ZoomPlot
      v-slot="{ scales }"
      v-model:zoom="zoom"
      class="plot"
      tabindex="0"
      role="group"
      aria-label="Readings: arrow keys move between them, and Enter opens one"
      :label="`Trend of ${trend.title} at ${trend.sensor}`"
      :x
      :y
      :draw
      @pick="pick"
      @keydown.self.left.prevent="choose(current - 1)"
      @keydown.self.right.prevent="choose(current + 1)"
      @keydown.self.home.prevent="choose(0)"
      @keydown.self.end.prevent="choose(Infinity)"
      @keydown.self.enter="open"
    >
      <EventMarks :events="trend.events" :shown="span" :scale="scales.x" />
      <div
        v-if="isWithin(point.x, span)"
        class="ring"
        :style="{
          left: `${scales.x.toPixel(point.x)}px`,
          top: `${scales.y.toPixel(markOf(point, current, y).y)}px`,
        }"
      />
    </ZoomPlot>
    <div class="side small">
      <div role="status" aria-label="Reading">
        <p class="muted">{{ whenOf(point) }}</p>
        <p class="value">
          <strong>{{ amount(point.value) }}</strong>{{ ' ' }}
          <LevelName v-if="!hasFailed || point.level" :level="point.level" />
        </p>
        <p v-if="hasFailed" class="caution">Before the sensor failed</p>
        <p class="muted">{{ dutyOf(point) }}</p>
      </div>
      <ul aria-label="Baseline and limits">
        <li v-for="{ name, value, colour, dashes } in lines" :key="name">
          <svg width="20" height="8" aria-hidden="true">
            <path d="M0 4H20" :style="{ stroke: colour }" :stroke-dasharray="dashes.join(' ')" />
          </svg>
          <span class="muted">{{ name }}</span>
          <span class="number pushed">{{ value === null ? '–' : amount(value) }}</span>
        </li>
      </ul>
      <NButton size="tiny" @click="open">{{ opens }}</NButton>
      <p v-if="shown.isThinned" class="muted">
        Highs and lows of {{ whole(shown.count) }} readings
      </p>
    </div>
  </div>
</template>

<style scoped>
.sides {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr) var(--side, 210px);
  gap: 10px;
}
.side {
  display: grid;
  align-content: start;
  gap: 6px;
  padding-top: 6px;
}
.value strong {
  margin-right: 8px;
  font-size: 17px;
}
li {
  display: flex;
  align-items: center;
  gap: 6px;
  white-space: nowrap;
}
.ring {
  position: absolute;
  width: 19px;
  height: 19px;
  translate: -50% -50%;
  border: 2px solid var(--accent);
  border-radius: 50%;
}
svg {
  stroke-width: 1.6;
}
</style>
