<script setup lang="ts">
import { useTheme } from '../stores/theme.ts'
import { lookOf, type Curve } from './plots.ts'

defineProps<{ curves: Curve[] }>()
const theme = useTheme()

function strokeOf(index: number) {
  const { color, type } = lookOf(index, theme.palette)
  return { borderTop: `2px ${type} ${color}` }
}
</script>

<template>
  <span v-for="({ name }, at) in curves" :key="at" class="key small muted clipped">
    <i :style="strokeOf(at)" />{{ name }}
  </span>
</template>

<style scoped>
.key {
  max-width: 170px;
}
i {
  display: inline-block;
  width: 18px;
  margin: 0 5px 3px 4px;
}
</style>
