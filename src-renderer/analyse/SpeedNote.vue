<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { figure } from '../../src-main/api/constants.ts'
import type { SensorRecord } from './types.ts'
import { useBench } from './use-bench.ts'

const { record } = defineProps<{ record: SensorRecord }>()
const bench = useBench()

/** From this share off, the tenth marker of a series stands visibly beside its line. */
const WORTH_CHANGING = 0.002

/** The speed that the findings went by, where the orders and markers go by another. */
const foundRpm = computed(() => {
  const sensors = bench.diagnosis.pending ? [] : (bench.diagnosis.answer?.sensors ?? [])
  const rpm = sensors.find(({ sensor }) => sensor === record.sensor)?.rpm
  const differs = rpm && record.rpm && Math.abs(rpm / record.rpm - 1) > WORTH_CHANGING
  return differs ? Number(figure(rpm, 5)) : null
})

const ORIGINS: Record<SensorRecord['speedOrigin'], string> = {
  asset: 'from the set-up',
  measurement: 'as recorded',
  tachometer: 'by tachometer',
  engineer: 'set from a peak',
  unreadable: '(the tachometer gave no reading)',
}
</script>

<template>
  <p class="speed small" aria-label="Speed">
    <strong>{{ record.rpm === null ? 'No speed' : `${figure(record.rpm, 5)} rpm` }}</strong>
    <span v-if="record.rpm !== null || record.speedOrigin === 'unreadable'" class="muted">{{
      ORIGINS[record.speedOrigin]
    }}</span>
    <NButton
      v-if="foundRpm"
      size="tiny"
      title="The shaft’s lines in this record give this speed. Use it for this measurement’s orders and markers."
      @click="bench.setSpeed(foundRpm)"
      >Use {{ foundRpm }} rpm</NButton
    >
    <NButton v-if="record.speedOrigin === 'engineer'" size="tiny" @click="bench.setSpeed(null)"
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
