<script setup lang="ts">
import { LEVEL_COLOURS, LEVEL_SYMBOLS } from '../../src-main/api/constants.ts'
import ShapeMark from './ShapeMark.vue'

defineProps<{ level: number | null; size?: number }>()
</script>

<template>
  <ShapeMark v-if="level === null" shape="circle" colour="none" outline="var(--muted)" :size />
  <ShapeMark v-else :shape="LEVEL_SYMBOLS[level]" :colour="LEVEL_COLOURS[level]" :size />
</template>
