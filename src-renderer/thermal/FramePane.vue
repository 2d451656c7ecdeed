<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { degrees, dayOrMoment } from '../../src-main/api/constants.ts'
import { clamp } from '../charts/scale.ts'
import { fileName } from '../wording.ts'
import FrameCanvas from './FrameCanvas.vue'
import FrameMarks from './FrameMarks.vue'
import FrameShape from './FrameShape.vue'
import { boxOf, temperatureAt, type Point } from './marks.ts'
import type { ShownFrame } from './use-frame.ts'
import { useThermal } from './use-thermal.ts'

const { frame, main } = defineProps<{ frame: ShownFrame; main?: boolean }>()
const thermal = useThermal()

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}
const FLAWS = {
  flat: 'This frame is blank, as behind a lens cap, and is not judged.',
  garbled: 'This frame shows only noise, and is not judged.',
}

const cursor = shallowRef<Point | null>(null)
const start = shallowRef<Point | null>(null)
const byKeyboard = shallowRef(false)
const stroke = computed(
  () => start.value && cursor.value && { from: start.value, to: cursor.value },
)
const isIdle = computed(() =>
  thermal.tool === 'boxes' ? !main : !frame.figures && thermal.tool !== 'box',
)

const readout = computed(() => {
  const { figures, picture } = frame
  if ('rgb' in picture) return 'A palette picture: it holds no temperatures'
  if (!cursor.value) return figures ? `${degrees(figures.minC)} to ${degrees(figures.maxC)}` : ''
  const celsius = temperatureAt(picture, cursor.value)
  const value = Number.isNaN(celsius) ? 'No temperature' : degrees(celsius)
  return `${value} at pixel ${cursor.value.x}, ${cursor.value.y}`
})

function moveTo(x: number, y: number) {
  const { width, height } = frame.picture
  cursor.value = {
    x: clamp(Math.floor(x), [0, width - 1]),
    y: clamp(Math.floor(y), [0, height - 1]),
  }
}

function point({ currentTarget, clientX, clientY }: PointerEvent) {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect()
  const { picture } = frame
  byKeyboard.value = false
  moveTo(((clientX - left) / width) * picture.width, ((clientY - top) / height) * picture.height)
}

function press(event: PointerEvent) {
  if (event.button !== 0 || isIdle.value) return
  ;(event.currentTarget as Element).setPointerCapture(event.pointerId)
  point(event)
  start.value = cursor.value
}

function finish() {
  const made = stroke.value
  start.value = null
  if (!made) return
  if (thermal.tool === 'boxes') void thermal.detection.apply(made)
  else thermal.addMark(thermal.tool, made)
}

function type(event: KeyboardEvent) {
  const { width, height } = frame.picture
  const arrow = ARROWS[event.key]
  if (arrow || event.key === 'Enter') {
    const { x, y } = cursor.value ?? { x: width / 2, y: height / 2 }
    const [across, down] = (arrow ?? [0, 0]).map((step) => (event.shiftKey ? 10 * step : step))
    byKeyboard.value = true
    moveTo(x + across, y + down)
    event.preventDefault()
  }
  if (event.key === 'Escape') start.value = null
  if (isIdle.value) return
  if (event.key === 'Delete' && thermal.tool === 'boxes') {
    void thermal.detection.remove(thermal.detection.selected)
  }
  if (event.key !== 'Enter') return
  const ends = start.value !== null || thermal.tool === 'spot'
  start.value ??= cursor.value
  if (ends) finish()
}
</script>

<template>
  <div class="stack pane">
    <p class="heading" :class="{ narrow: thermal.otherId }">
      <strong class="clipped" :title="frame.file ?? ''">
        {{ frame.time === null ? fileName(frame.file) || 'Undated' : dayOrMoment(frame.time) }}
      </strong>
      <output class="pushed number" aria-label="Temperature under the cursor">{{ readout }}</output>
    </p>
    <FrameCanvas
      class="frame"
      :picture="frame.picture"
      :palette="thermal.palette"
      :span="thermal.span"
      label="Thermal picture"
    >
      <div
        class="surface"
        role="application"
        :aria-label="main ? 'Frame' : 'Frame to compare'"
        aria-description="Arrow keys move the cursor, ten pixels with Shift. Enter starts and ends a mark."
        tabindex="0"
        @pointerdown="press"
        @pointermove="point"
        @pointerup="finish"
        @pointercancel="start = null"
        @pointerleave="start || (cursor = null)"
        @keydown="type"
      >
        <FrameMarks :frame :stroke :main />
        <FrameShape
          v-if="cursor && byKeyboard"
          :box="boxOf({ from: cursor, to: cursor })"
          :size="frame.picture"
          look="point"
        />
      </div>
    </FrameCanvas>
    <p v-if="frame.flaw" class="small caution">{{ FLAWS[frame.flaw] }}</p>
  </div>
</template>

<style scoped>
.pane {
  flex: 1;
  gap: 6px;
}
.heading {
  display: flex;
  gap: 12px;
}
.narrow {
  flex-direction: column;
  gap: 0;
}
.narrow output {
  margin: 0 auto 0 0;
}
.frame {
  flex: 1;
}
.surface {
  position: absolute;
  inset: 0;
  overflow: hidden;
  cursor: crosshair;
  touch-action: none;
  user-select: none;
}
</style>
