<script setup lang="ts">
import { computed } from 'vue'
import ShapeMark from '../components/ShapeMark.vue'
import type { Point } from './sheet.ts'
import { isOwn, lookOf, LOOKS, type Look } from './trend-option.ts'

const { points } = defineProps<{ points: Point[] }>()
const looks = computed(() => {
  const present = new Set<Look>()
  for (const point of points) if (!point.pictureOnly) present.add(lookOf(point))
  return LOOKS.filter((look) => present.has(look))
})
</script>

<template>
  <ul class="row small muted" aria-label="Key">
    <li v-for="{ name, shape, colour } in looks" :key="name">
      <ShapeMark :shape :colour="colour ?? 'var(--muted)'" :size="9" />{{ name }}
    </li>
    <li v-if="points.some(isOwn)">
      <ShapeMark shape="circle" colour="none" outline="var(--ink)" :size="9" />Your label
    </li>
  </ul>
</template>

<style scoped>
/* Two lines fit beside a field, so a longer key does not push the plot down. */
ul.row {
  flex: 1;
  justify-content: end;
  gap: 0 12px;
  line-height: 14px;
}
</style>
