<script setup lang="ts">
import { onMounted, onUnmounted, useTemplateRef } from 'vue'
import { useTheme } from '../stores/theme.ts'
import type { Sheet } from './drawing.ts'

/** A canvas that fills its place and is drawn anew for every frame of the display. */
const { paint } = defineProps<{ label: string; paint: (sheet: Sheet, nowMs: number) => void }>()
const theme = useTheme()
const canvas = useTemplateRef('canvas')
let size = { width: 0, height: 0 }
let request = 0
const observer = new ResizeObserver(([{ contentRect }]) => (size = contentRect))

function frame(nowMs: number) {
  request = requestAnimationFrame(frame)
  const { width, height } = size
  const element = canvas.value!
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio))
  if (element.width !== across || element.height !== down) {
    Object.assign(element, { width: across, height: down })
  }
  const pen = element.getContext('2d')!
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0)
  pen.clearRect(0, 0, width, height)
  if (width > 0) paint({ pen, width, height, palette: theme.palette }, nowMs)
}

onMounted(() => {
  observer.observe(canvas.value!)
  request = requestAnimationFrame(frame)
})
onUnmounted(() => {
  observer.disconnect()
  cancelAnimationFrame(request)
})
</script>

<template>
  <div class="place"><canvas ref="canvas" role="img" :aria-label="label" /></div>
</template>

<style scoped>
.place {
  position: relative;
  flex: 1;
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
</style>
