<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { figure, LEVEL_COLOURS, LEVEL_SYMBOLS, LEVELS } from '../../src-main/api/constants.ts'
import type { Clustering } from '../api/types.ts'
import { clamp, type Scale, type Span } from '../charts/scale.ts'
import ShapeMark from '../components/ShapeMark.vue'
import { spreadOut, withBoundary } from './boundaries.ts'
import { useLabelling } from './use-labelling.ts'

/** One press of an arrow key multiplies a boundary by this. */
const KEY_STEP = 1.02
const HANDLE_PIXELS = 19

const { boundaries, scale, span } = defineProps<{
  boundaries: Clustering['boundaries']
  scale: Scale
  span: Span
  unit: string
}>()
const labelling = useLabelling()
/** Where the boundaries are while one is being moved. */
const draft = shallowRef<Clustering['boundaries'] | null>(null)
const shown = computed(() => draft.value ?? boundaries)
const handleTops = computed(() => spreadOut(shown.value.map(scale.toPixel), HANDLE_PIXELS))
/** The pointer's height on the screen, less that of the boundary in the plot. */
let grip: number | null = null

function move(index: number, value: number) {
  draft.value = withBoundary(shown.value, index, value)
}

function grab(event: PointerEvent, index: number) {
  ;(event.currentTarget as Element).setPointerCapture(event.pointerId)
  grip = event.clientY - scale.toPixel(shown.value[index])
}

function drag({ clientY }: PointerEvent, index: number) {
  if (grip !== null) move(index, clamp(scale.toValue(clientY - grip), span))
}

async function drop() {
  grip = null
  const moved = draft.value
  if (moved?.some((value, index) => figure(value) !== figure(boundaries[index])))
    await labelling.moveBoundaries(moved)
  if (draft.value === moved) draft.value = null
}
</script>

<template>
  <div
    v-for="(value, index) in shown"
    :key="index"
    class="boundary"
    :style="{ top: `${scale.toPixel(value)}px`, borderColor: LEVEL_COLOURS[index + 1] }"
  >
    <div
      class="handle"
      :style="{ top: `${handleTops[index] - scale.toPixel(value)}px` }"
      role="slider"
      tabindex="0"
      :title="`${LEVELS[index + 1].name} starts above this. Drag it up or down.`"
      aria-orientation="vertical"
      :aria-label="`${LEVELS[index + 1].name} boundary`"
      :aria-valuenow="value"
      :aria-valuemin="span[0]"
      :aria-valuemax="span[1]"
      :aria-valuetext="`${figure(value)} ${unit}`"
      @pointerdown.left="grab($event, index)"
      @pointermove="drag($event, index)"
      @lostpointercapture="drop"
      @keydown.up.prevent="move(index, value * KEY_STEP)"
      @keydown.down.prevent="move(index, value / KEY_STEP)"
      @keyup.up.down="drop"
    >
      <ShapeMark :shape="LEVEL_SYMBOLS[index + 1]" :colour="LEVEL_COLOURS[index + 1]" :size="8" />{{
        figure(value)
      }}<span class="pushed muted">↕</span>
    </div>
  </div>
</template>

<style scoped>
.boundary {
  position: absolute;
  inset-inline: 0;
}
.boundary::before {
  content: '';
  position: absolute;
  z-index: -1;
  inset-inline: 0;
  border-top: 1px dashed;
  border-color: inherit;
}
.handle {
  position: absolute;
  left: 100%;
  display: flex;
  align-items: center;
  min-width: 70px;
  padding: 0 6px;
  translate: 0 -50%;
  border: 1px solid;
  border-color: inherit;
  border-radius: 9px;
  background: var(--panel);
  font-size: 11px;
  white-space: nowrap;
  cursor: ns-resize;
  pointer-events: auto;
  touch-action: none;
}
</style>
