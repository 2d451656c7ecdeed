<script setup lang="ts">
import { NButton } from 'naive-ui'
import { figure } from '../../src-main/api/constants.ts'
import type { Records } from './types.ts'
import { useBench } from './use-bench.ts'

defineProps<{ measurement: Records }>()
const bench = useBench()

const ORIGINS: Record<Records['speedOrigin'], string> = {
  asset: 'from the set-up',
  measurement: 'as recorded',
  tachometer: 'by tachometer',
  engineer: 'set from a peak',
  unreadable: '(the tachometer gave no reading)',
}
</script>

<template>
  <p class="speed small" aria-label="Speed">
    <strong>{{
      measurement.rpm === null ? 'No speed' : `${figure(measurement.rpm, 5)} rpm`
    }}</strong>
    <span
      v-if="measurement.rpm !== null || measurement.speedOrigin === 'unreadable'"
      class="muted"
      >{{ ORIGINS[measurement.speedOrigin] }}</span
    >
    <NButton v-if="measurement.speedOrigin === 'engineer'" size="tiny" @click="bench.setSpeed(null)"
      >Undo</NButton
    >
  </p>
</template>

<style scoped>
.speed {
  display: flex;
  align-items: center;
  gap: 5px;
  white-space: nowrap;
}
</style>
