<script setup lang="ts">
import { computed } from 'vue'
import { frameOption } from '../charts/axes.ts'
import ChartCanvas from '../charts/ChartCanvas.vue'
import PanelBox from '../components/PanelBox.vue'
import { useTheme } from '../stores/theme.ts'
import CurveKey from './CurveKey.vue'
import { profileOf, type Mark } from './marks.ts'
import { curvesOption, spanOfCurves } from './plots.ts'
import { useThermal } from './use-thermal.ts'

const { line } = defineProps<{ line: Mark }>()
const [thermal, theme] = [useThermal(), useTheme()]

const curves = computed(() =>
  [thermal.frame, thermal.other].flatMap((frame, at) =>
    frame ? { name: at ? 'Left' : 'Right', points: profileOf(frame.picture, line) } : [],
  ),
)
const option = computed(() => {
  const [length] = curves.value[0].points.at(-1)!
  return {
    ...frameOption(
      { title: 'Along the line (pixels)', kind: 'linear', span: [0, length] },
      { title: 'Temperature (°C)', kind: 'linear', span: spanOfCurves(curves.value, 2) },
      theme.palette,
    ),
    ...curvesOption(curves.value, theme.palette),
  }
})
</script>

<template>
  <PanelBox :title="`Profile of ${line.name}`">
    <template #header><CurveKey v-if="curves.length > 1" :curves /></template>
    <ChartCanvas class="plot" label="Temperature along the line" :option />
  </PanelBox>
</template>

<style scoped>
.plot {
  flex: 1 0 150px;
}
</style>
