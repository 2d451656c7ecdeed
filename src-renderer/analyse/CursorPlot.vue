<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import BandShades from '../bands/BandShades.vue'
import type { Shade } from '../bands/shades.ts'
import { spanOf, type Figure } from '../charts/curve.ts'
import CurvePlot from '../charts/CurvePlot.vue'
import type { Mark } from '../charts/marks.ts'
import PlotMarks from '../charts/PlotMarks.vue'
import { isWithin, stretchOf, type Span } from '../charts/scale.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { capitalised } from '../wording.ts'
import {
  CURSOR_MODES,
  cursorMarks,
  moved,
  readout,
  snapped,
  takesTwo,
  type Cursors,
} from './cursors.ts'
import { useChoices } from './use-choices.ts'

const KEYS =
  'Left and right move the cursor, finely with Shift; up and down go from peak to peak; Space changes between A and B; Escape clears.'

const {
  figure,
  peaks = [],
  marks = [],
  shades = [],
  shaftHz = null,
} = defineProps<{
  label: string
  figure: Figure
  /** Where a cursor likes to rest, highest first. */
  peaks?: number[]
  marks?: Mark[]
  shades?: Shade[]
  shaftHz?: number | null
}>()
const zoom = defineModel<Span | null>('zoom', { default: null })
const cursors = defineModel<Cursors>('cursors', { default: () => ({ first: null, second: null }) })
const choices = useChoices()
const frame = useTemplateRef('frame')

/** The one that the keys move. */
const active = ref<keyof Cursors>('first')
const paired = computed(() => takesTwo(choices.cursorMode))
const stretch = computed(() => zoom.value ?? spanOf(figure.curve))
const reading = computed(() => readout(choices.cursorMode, cursors.value, figure, shaftHz))
const allMarks = computed(() => [...cursorMarks(choices.cursorMode, cursors.value), ...marks])
/** The one that a click places. Each kind of cursor starts with A, wherever the last left off. */
const next = ref<keyof Cursors>('first')
const placesB = computed(() => next.value === 'second' && cursors.value.first !== null)
watch(
  () => choices.cursorMode,
  () => (active.value = next.value = 'first'),
)

function put(x: number) {
  cursors.value = { ...cursors.value, [active.value]: x }
  next.value = paired.value && active.value === 'first' ? 'second' : 'first'
  const [from, to] = stretch.value
  if (!isWithin(x, [from, to]))
    zoom.value = stretchOf(spanOf(figure.curve), x - (to - from) / 2, to - from)
}

/** With two cursors, clicks place A and B in turn. */
function place(x: number) {
  active.value = placesB.value ? 'second' : 'first'
  put(x)
}

function pick(x: number, perPixel: number) {
  place(snapped(figure.curve, peaks, x, perPixel))
  frame.value!.focus({ preventScroll: true })
}

function press(event: KeyboardEvent) {
  const [from, to] = stretch.value
  const start = peaks.find((peak) => isWithin(peak, [from, to])) ?? (from + to) / 2
  const { first } = cursors.value
  const target = moved(event, cursors.value[active.value] ?? first ?? start, figure.curve, peaks, [
    from,
    to,
  ])
  if (target !== undefined) {
    if (first === null) active.value = 'first'
    put(first === null ? start : target)
  } else if (event.key === ' ' && paired.value) {
    active.value = active.value === 'first' ? 'second' : 'first'
  } else if (event.key === 'Escape') {
    cursors.value = { first: null, second: null }
  } else return
  event.preventDefault()
}

defineExpose({ place })
</script>

<template>
  <div class="cursor-plot">
    <div class="bar">
      <ChoiceField
        v-model="choices.cursorMode"
        label="Cursor"
        bare
        :choices="CURSOR_MODES.map((mode) => [mode, `${capitalised(mode)} cursor`])"
      />
      <span v-if="paired" class="small muted">A click places {{ placesB ? 'B' : 'A' }}</span>
      <span class="pushed" />
      <slot />
    </div>
    <output class="small" :class="{ muted: !reading }" aria-label="Cursor reading" :title="KEYS">{{
      reading ?? 'Click the plot or use the arrow keys for a cursor. Drag to zoom.'
    }}</output>
    <div
      ref="frame"
      class="frame"
      role="group"
      tabindex="0"
      :aria-label="`${label} cursors. ${KEYS}`"
      @keydown.self="press"
    >
      <CurvePlot v-slot="{ toPixel, shown }" v-model:zoom="zoom" :label :figure @pick="pick">
        <BandShades :shades :shown :to-pixel />
        <PlotMarks :marks="allMarks" :shown :to-pixel />
      </CurvePlot>
    </div>
  </div>
</template>

<style scoped>
.cursor-plot {
  display: grid;
  grid-template: auto auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 2px;
}
.bar {
  display: flex;
  align-items: center;
  gap: 8px;
}
output {
  font-variant-numeric: tabular-nums;
}
.frame {
  display: grid;
  border-radius: 4px;
}
</style>
