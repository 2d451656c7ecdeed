<script setup lang="ts">
import { placed, type Mark } from './marks.ts'
import type { Span } from './scale.ts'

defineProps<{ marks: Mark[]; shown: Span; toPixel: (x: number) => number }>()
</script>

<template>
  <ul aria-label="Marks">
    <li
      v-for="({ kind, label, pixel, row, flipped }, at) in placed(marks, shown, toPixel)"
      :key="at"
      :class="kind"
      :style="{ left: `${pixel}px` }"
    >
      <span v-if="row !== null" :class="{ flipped }" :style="{ top: `${13 * row}px` }">{{
        label
      }}</span>
    </li>
  </ul>
</template>

<style scoped>
li {
  position: absolute;
  inset-block: 0;
  border-left: 1px dashed color-mix(in srgb, currentColor 55%, transparent);
}
span {
  position: absolute;
  left: 0;
  z-index: 1;
  padding: 0 2px;
  background: color-mix(in srgb, var(--panel) 85%, transparent);
  font-size: 11px;
  line-height: 13px;
  white-space: nowrap;
}
.flipped {
  left: auto;
  right: 1px;
}
.cursor {
  border-left-style: solid;
}
.cursor,
.family {
  color: var(--ink);
}
.family {
  border-left-style: dotted;
}
.evidence {
  color: var(--warning);
  font-weight: 600;
}
.expected {
  color: var(--second);
}
</style>
