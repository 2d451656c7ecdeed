<script setup lang="ts">
import { LEVEL_COLOURS, LEVEL_SYMBOLS, LEVELS } from '../../src-main/api/constants.ts'
import ShapeMark from './ShapeMark.vue'

defineProps<{ level: number | null; size?: number }>()
</script>

<template>
  <span class="level">
    <template v-if="level === null">
      <ShapeMark shape="circle" colour="none" outline="var(--muted)" :size />No level
    </template>
    <template v-else>
      <ShapeMark :shape="LEVEL_SYMBOLS[level]" :colour="LEVEL_COLOURS[level]" :size />{{
        LEVELS[level].name
      }}
    </template>
  </span>
</template>

<style scoped>
.level {
  white-space: nowrap;
}
</style>
