<script lang="ts">
/** The last cell chosen, so that it is still there after a look at another of the asset's views. */
const kept = shallowRef<Choice | null>(null)
</script>

<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import WaitingNote from '../components/WaitingNote.vue'
import RenameSensorDialog from './RenameSensorDialog.vue'
import { firstChoice, type Choice } from './sensor-table.ts'
import SensorsPanel from './SensorsPanel.vue'
import TrendPanel from './TrendPanel.vue'

const { asset } = defineProps<{ asset: Asset }>()
const renaming = ref(false)
const trend = useTemplateRef('trend')
const sensors = useLatest(
  () => ({ assetId: asset.id }),
  api.health.sensors,
  () => asset,
)

const sensorOf = (choice: Choice | null) =>
  sensors.answer?.find(
    ({ id, indicators }) =>
      id === choice?.sensorId && indicators.some((one) => one.indicator === choice.indicator),
  )

const choice = shallowRef(kept.value)
const sensor = computed(() => sensorOf(choice.value))
// Once on show it stays, though an edit or a new reading makes another sensor the worst.
watch(
  () => sensors.answer,
  (rows) => sensor.value || (choice.value = firstChoice(rows ?? [], asset.verdict.sensor)),
)

function choose(chosen: Choice | null) {
  kept.value = choice.value = chosen
  trend.value?.$el.scrollIntoView({ block: 'nearest' })
}

/** One with no usable reading has no trend to choose. */
function chooseSensor(name: string) {
  const first = firstChoice(sensors.answer?.filter((one) => one.name === name) ?? [], name)
  if (first) choose(first)
}
</script>

<template>
  <slot :chosen-id="choice?.sensorId ?? null" :choose-sensor />
  <WaitingNote v-if="!sensors.answer" :of="sensors" />
  <template v-else-if="sensors.answer.length > 0">
    <SensorsPanel :model-value="choice" :sensors="sensors.answer" @update:model-value="choose">
      <template #actions
        ><NButton size="tiny" @click="renaming = true">Rename or merge…</NButton></template
      >
    </SensorsPanel>
    <RenameSensorDialog v-if="renaming" :asset @close="renaming = false" />
    <TrendPanel
      v-if="choice && sensor"
      ref="trend"
      :model-value="choice.indicator"
      :asset
      :sensor
      @update:model-value="choose({ sensorId: sensor.id, indicator: $event })"
    />
  </template>
</template>
