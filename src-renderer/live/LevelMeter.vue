<script setup lang="ts">
import { computed } from 'vue'
import { figure, unitName } from '../../src-main/api/constants.ts'
import { clamp } from '../charts/scale.ts'
import type { Trace } from './types.ts'

/** The bar runs from this far below the input's full scale. */
const RANGE_DB = 80

const { trace } = defineProps<{ trace: Trace }>()
const oscillates = computed(() => trace.kind === 'vibration' || trace.kind === 'sound')
const peakDb = computed(() =>
  clamp(20 * Math.log10((Math.abs(trace.mean) + trace.peak) / trace.fullScale!), [-RANGE_DB, 0]),
)
</script>

<template>
  <li :aria-label="trace.sensor">
    <p class="line small">
      <strong class="clipped" :title="trace.sensor">{{ trace.sensor }}</strong>
      <span v-if="trace.clipped" class="caution number">Clipping</span>
      <span v-else-if="trace.dead" class="caution number">No signal</span>
      <span v-else-if="oscillates" class="number muted">
        {{ figure(trace.rms) }} {{ trace.unit === 'unknown' ? '' : trace.unit }} RMS
      </span>
      <span v-else class="number muted">{{ figure(trace.mean) }} {{ unitName(trace.unit) }}</span>
    </p>
    <div
      v-if="trace.fullScale"
      class="bar"
      role="meter"
      aria-label="Peak, in dB of full scale"
      :aria-valuemin="-RANGE_DB"
      :aria-valuemax="0"
      :aria-valuenow="Math.round(peakDb)"
      :title="`Peak ${Math.round(peakDb)} dB of the full scale, ${figure(trace.fullScale)} ${unitName(trace.unit)}`"
    >
      <div
        :class="{ clipping: trace.clipped }"
        :style="{ transform: `scaleX(${1 + peakDb / RANGE_DB})` }"
      />
    </div>
  </li>
</template>

<style scoped>
li {
  display: grid;
  flex: 1;
  gap: 2px;
  grid-template-columns: minmax(0, 1fr);
  align-content: center;
  min-height: 30px;
}
.line {
  display: flex;
  justify-content: space-between;
  gap: 8px;
}
.bar {
  overflow: hidden;
  border-radius: 2px;
  background: var(--line);
}
.bar div {
  height: 5px;
  background: var(--accent);
  transform-origin: left;
}
.bar .clipping {
  background: var(--warning);
}
</style>
