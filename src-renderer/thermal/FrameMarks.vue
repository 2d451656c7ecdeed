<script setup lang="ts">
import { computed } from 'vue'
import { degrees, riseText, type FrameStatistics } from '../../src-main/api/constants.ts'
import FrameShape from './FrameShape.vue'
import { boxOf, figuresOf, isClick, type Mark, type Stroke } from './marks.ts'
import type { ShownFrame } from './use-frame.ts'
import { useThermal } from './use-thermal.ts'

/** `stroke` is being drawn. Only the `main` frame shows what the detector found. */
const { frame, stroke, main } = defineProps<{
  frame: ShownFrame
  stroke: Stroke | null
  main?: boolean
}>()
const thermal = useThermal()
const { detection } = thermal
const size = computed(() => frame.picture)

const corrected = computed(() =>
  stroke && !isClick(stroke)
    ? detection.after(stroke)
    : { boxes: detection.boxes, index: detection.selected },
)
const marks = computed((): Mark[] => {
  const kind = thermal.tool
  const isDrawn = stroke && (kind === 'line' || kind === 'box')
  return isDrawn ? [...thermal.marks, { ...stroke, kind, name: '' }] : thermal.marks
})

const withMaximum = (name: string, figures: FrameStatistics | null, prefix = 'max ') =>
  [name, figures && prefix + degrees(figures.maxC)].filter(Boolean).join(' · ')
</script>

<template>
  <template v-if="main && thermal.tool === 'boxes'">
    <FrameShape
      v-for="(box, at) in corrected.boxes"
      :key="at"
      :box
      :size
      :look="at === corrected.index ? 'selected' : 'corrected'"
      :label="`${at + 1}`"
    />
  </template>
  <template v-else>
    <FrameShape
      v-for="(box, at) in main ? detection.regions : []"
      :key="`found ${at}`"
      :box
      :size
      look="detected"
      :label="`${at + 1}`"
    />
    <template v-for="{ id, box, name, figures } in frame.regions" :key="id">
      <FrameShape
        v-if="box"
        :box
        :size
        look="named"
        :label="name"
        :figure="figures ? degrees(figures.maxC) : undefined"
      />
    </template>
    <FrameShape
      v-if="frame.rise?.level && !frame.rise.place!.name"
      :box="frame.rise.place!.box"
      :size
      look="point"
      :label="riseText(frame.rise.riseK!)"
    />
    <template v-for="mark in marks" :key="mark.name">
      <svg v-if="mark.kind === 'line'" :viewBox="`-0.5 -0.5 ${size.width} ${size.height}`">
        <line :x1="mark.from.x" :y1="mark.from.y" :x2="mark.to.x" :y2="mark.to.y" />
      </svg>
      <FrameShape
        :box="boxOf(mark.kind === 'line' ? { from: mark.from, to: mark.from } : mark)"
        :size
        :look="({ spot: 'point', line: 'text', box: 'tool' } as const)[mark.kind]"
        :label="
          withMaximum(
            mark.name,
            figuresOf(frame.picture, mark),
            mark.kind === 'spot' ? '' : undefined,
          )
        "
      />
    </template>
  </template>
</template>

<style scoped>
svg {
  position: absolute;
  inset: 0;
  filter: drop-shadow(0 0 1px #000);
  pointer-events: none;
}
line {
  stroke: #fff;
  stroke-width: 1.5;
  vector-effect: non-scaling-stroke;
}
</style>
