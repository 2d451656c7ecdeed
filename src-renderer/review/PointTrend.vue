<script setup lang="ts">
import { computed } from 'vue'
import { indicatorFacts, LEVELS } from '../../src-main/api/constants.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import IndicatorPlot from '../status/IndicatorPlot.vue'
import { firstChoice, type Choice } from '../status/sensor-table.ts'
import { useOpenReading } from '../status/use-open-reading.ts'
import type { Point } from './types.ts'
import { useAhead } from './use-ahead.ts'

const { assetId, point, sensors } = defineProps<{
  assetId: number
  point: Point
  sensors: Point[]
}>()
const choice = defineModel<Choice>({ required: true })
const ahead = useAhead()
const reading = useOpenReading(() => ({ assetId, sensor: point }))
const trend = useLatest(
  () => ({ assetId, ...choice.value }),
  async (request) => ({ ...(await ahead.trend(assetId, request)), request }),
  () => ahead.revisionOf(assetId),
)

const withLevel = (text: string, level: number | null) =>
  level ? `${text} (${LEVELS[level].name})` : text
const points = computed(() =>
  sensors
    .filter(({ indicators }) => indicators.length > 0)
    .map(({ name, level }) => [name, withLevel(name, level)] as const),
)
const indicators = computed(() =>
  point.indicators.map(
    ({ indicator, level }) =>
      [indicator, withLevel(indicatorFacts(indicator).title, level)] as const,
  ),
)
</script>

<template>
  <PanelBox class="trend" title="Trend">
    <template #header>
      <ChoiceField
        :model-value="point.name"
        label="Sensor"
        bare
        :choices="points"
        @update:model-value="choice = firstChoice(sensors, $event)!"
      />
      <ChoiceField
        :model-value="choice.indicator"
        label="Indicator"
        bare
        :choices="indicators"
        @update:model-value="choice = { sensorId: point.id, indicator: $event }"
      />
    </template>
    <WaitingNote v-if="!trend.current" :of="trend" />
    <EmptyNote v-else-if="trend.current.points.length === 0"
      >No reading of the running machine has been judged here yet.</EmptyNote
    >
    <IndicatorPlot
      v-else
      :key="`${trend.current.sensor} ${trend.current.indicator}`"
      :trend="trend.current"
      :request="trend.current.request"
      :log="false"
      :has-failed="point.problem !== null"
      :opens="reading.title"
      @open="reading.open"
    />
  </PanelBox>
</template>

<style scoped>
.panel.trend {
  --side: 196px;
  gap: 0;
  padding-block: 8px 4px;
}
</style>
