<script setup lang="ts">
import { computed } from 'vue'
import { clamp, type Span } from '../charts/scale.ts'
import type { Shade } from './shades.ts'

/** In pixels: below the labels of the marked lines, and a row for each so that none hides another. */
const LABELS = { top: 42, row: 13 }

const { shades, shown, toPixel } = defineProps<{
  shades: Shade[]
  shown: Span
  toPixel: (hz: number) => number
}>()

const placed = computed(() =>
  shades.flatMap(({ name, edgesHz }) => {
    const [left, right] = edgesHz.map((hz) => toPixel(clamp(hz, shown)))
    const isFlipped = left > toPixel(shown[1]) / 2
    return right > left ? { name, left, width: right - left, isFlipped } : []
  }),
)
</script>

<template>
  <ul v-if="placed.length > 0" aria-label="Your bands">
    <li
      v-for="({ name, left, width, isFlipped }, at) in placed"
      :key="name"
      :style="{ left: `${left}px`, width: `${width}px` }"
    >
      <span
        :style="{ top: `${LABELS.top + LABELS.row * at}px`, [isFlipped ? 'right' : 'left']: 0 }"
        >{{ name }}</span
      >
    </li>
  </ul>
</template>

<style scoped>
li {
  position: absolute;
  inset-block: 0;
  border-inline: 1px solid color-mix(in srgb, var(--ink) 22%, transparent);
  background: color-mix(in srgb, var(--ink) 8%, transparent);
}
span {
  position: absolute;
  z-index: 1;
  padding: 0 2px;
  background: color-mix(in srgb, var(--panel) 85%, transparent);
  font-size: 11px;
  font-style: italic;
  line-height: 13px;
  white-space: nowrap;
}
</style>
