<script setup lang="ts">
import { computed } from 'vue'
import { shortMoment } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import MeasurementStepper from './MeasurementStepper.vue'
import type { Browsing } from './types.ts'
import { useBench } from './use-bench.ts'

const { browsing } = defineProps<{ browsing: Browsing }>()
const bench = useBench()

const number = computed({
  get: () => Math.min(bench.place.number ?? Infinity, browsing.count),
  set: (chosen) => (bench.place.number = chosen),
})
const sensors = computed(() =>
  (bench.measurement.answer?.records ?? []).map(({ sensor }) => [sensor, sensor] as const),
)
</script>

<template>
  <MeasurementStepper v-model="number" :browsing />
  <ChoiceField
    v-if="bench.record"
    class="sensor"
    :model-value="bench.record.sensor"
    label="Sensor"
    bare
    :choices="sensors"
    @update:model-value="bench.place.sensor = $event"
  />
  <span v-if="bench.record?.laterTime" class="small muted"
    >read {{ shortMoment(bench.record.laterTime) }}</span
  >
</template>

<style scoped>
.sensor {
  width: 160px;
}
</style>
