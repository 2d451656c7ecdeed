<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import ChoiceField from '../components/ChoiceField.vue'
import { whole } from '../wording.ts'
import { titleText } from './titles.ts'
import type { Browsing } from './types.ts'
import { useBench } from './use-bench.ts'

const { browsing } = defineProps<{ browsing: Browsing }>()
const bench = useBench()

const number = computed({
  get: () => Math.min(bench.place.number ?? Infinity, browsing.count),
  set: (chosen) => (bench.place.number = chosen),
})
const nearby = computed(() =>
  browsing.nearby.map((title) => [title.number, titleText(title, browsing)] as const),
)
const sensors = computed(() =>
  (bench.measurement.answer?.records ?? []).map(({ sensor }) => [sensor, sensor] as const),
)
</script>

<template>
  <ChoiceField v-model="number" class="measurement" label="Measurement" bare :choices="nearby" />
  <NButton size="small" aria-label="Earlier measurement" :disabled="number === 1" @click="number--"
    >‹</NButton
  >
  <input
    v-model.number="number"
    type="range"
    min="1"
    :max="browsing.count"
    aria-label="Place in the history"
  />
  <NButton
    size="small"
    aria-label="Later measurement"
    :disabled="number === browsing.count"
    @click="number++"
    >›</NButton
  >
  <span class="small muted number">{{ whole(number) }} of {{ whole(browsing.count) }}</span>
  <ChoiceField
    v-if="bench.record"
    class="sensor"
    :model-value="bench.record.sensor"
    label="Sensor"
    bare
    :choices="sensors"
    @update:model-value="bench.place.sensor = $event"
  />
</template>

<style scoped>
.measurement {
  width: 290px;
}
.sensor {
  width: 160px;
}
input {
  flex: 1;
  min-width: 60px;
  accent-color: var(--accent);
}
</style>
