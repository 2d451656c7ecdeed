<script setup lang="ts">
import { SHAPES, type Shape } from '../charts/shapes.ts'

const { size = 10 } = defineProps<{
  shape: Shape
  colour: string
  outline?: string
  size?: number
}>()
</script>

<template>
  <svg :width="size" :height="size" viewBox="0 0 10 10" aria-hidden="true">
    <path :d="SHAPES[shape]" :style="{ fill: colour, stroke: outline }" stroke-width="1.6" />
  </svg>
</template>

<style scoped>
svg {
  flex: none;
  margin-right: 0.45em;
  overflow: visible;
}
</style>
