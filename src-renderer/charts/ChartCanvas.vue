<script setup lang="ts">
import type { EChartsOption } from 'echarts'
import { LineChart, ScatterChart } from 'echarts/charts'
import { GridComponent, TooltipComponent } from 'echarts/components'
import { init, use, type EChartsType } from 'echarts/core'
import { CanvasRenderer } from 'echarts/renderers'
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue'

use([LineChart, ScatterChart, GridComponent, TooltipComponent, CanvasRenderer])

const { option } = defineProps<{ option: EChartsOption; label: string }>()
const emit = defineEmits<{ resize: [size: { width: number; height: number }] }>()
const element = useTemplateRef('element')
let chart: EChartsType | undefined

const draw = () => chart?.setOption(option, { notMerge: true, lazyUpdate: true })

const observer = new ResizeObserver(([{ contentRect }]) => {
  const size = { width: contentRect.width, height: contentRect.height }
  if (size.width === 0) return
  chart ??= init(element.value, null, size)
  chart.resize(size)
  emit('resize', size)
  draw()
})

watch(() => option, draw)
onMounted(() => observer.observe(element.value!))
onBeforeUnmount(() => {
  observer.disconnect()
  chart?.dispose()
})
</script>

<template>
  <div ref="element" class="canvas" role="img" :aria-label="label" />
</template>

<style scoped>
.canvas {
  overflow: hidden;
}
</style>
