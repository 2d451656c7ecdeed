<script setup lang="ts">
import type { CurvePoint } from '../api/types.ts'
import ChartCanvas from '../charts/ChartCanvas.vue'
import { useTheme } from '../stores/theme.ts'
import { learningOption } from './curve-option.ts'

defineProps<{ curves: CurvePoint[]; tall?: boolean }>()
const theme = useTheme()
</script>

<template>
  <div class="halves" :style="{ gridAutoRows: tall ? '320px' : '200px' }">
    <ChartCanvas label="Loss curve" :option="learningOption(curves, 'loss', theme.palette)" />
    <ChartCanvas
      label="Accuracy curve"
      :option="learningOption(curves, 'accuracy', theme.palette)"
    />
  </div>
  <p class="row small muted">
    <span class="key learning" /> Measurements it learns from <span class="key held" /> Measurements
    held back as a check
    <span class="pushed">Loss should fall, and accuracy rise.</span>
  </p>
</template>

<style scoped>
.key {
  width: 22px;
  margin-left: 8px;
}
.learning {
  border-top: 2px dashed var(--second);
}
.held {
  border-top: 2px solid var(--accent);
}
</style>
