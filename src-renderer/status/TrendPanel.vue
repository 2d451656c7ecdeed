<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, ref } from 'vue'
import { indicatorFacts, type Indicator } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset, SensorRow } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import BandsDialog from '../bands/BandsDialog.vue'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { isTemperature } from './indicator-option.ts'
import IndicatorPlot from './IndicatorPlot.vue'
import SensorLimitsDialog from './SensorLimitsDialog.vue'
import { useOpenReading } from './use-open-reading.ts'

const { asset, sensor } = defineProps<{ asset: Asset; sensor: SensorRow }>()
const indicator = defineModel<Indicator>({ required: true })
const log = ref(false)
const editing = ref(false)
const defining = ref(false)

const cell = computed(() => sensor.indicators.find((one) => one.indicator === indicator.value)!)
const trend = useLatest(
  () => ({ assetId: asset.id, sensorId: sensor.id, indicator: indicator.value }),
  async (request) => ({ ...(await api.health.trend(request)), request }),
  () => asset,
)
const reading = useOpenReading(() => ({ assetId: asset.id, sensor }))
</script>

<template>
  <PanelBox class="trend" :title="`Trend at ${sensor.name}`">
    <template #header>
      <ChoiceField
        v-model="indicator"
        label="Indicator"
        bare
        :choices="
          sensor.indicators.map((one) => [one.indicator, indicatorFacts(one.indicator).title])
        "
      />
      <NCheckbox v-if="!isTemperature(cell.unit)" v-model:checked="log" size="small"
        >Log scale</NCheckbox
      >
      <span class="pushed small muted">{{ cell.edited ? 'Your limits' : 'Automatic limits' }}</span>
      <NButton size="tiny" @click="editing = true">Edit limits…</NButton>
      <NButton v-if="sensor.kind === 'vibration'" size="tiny" @click="defining = true"
        >Bands…</NButton
      >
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
      :log
      :has-failed="sensor.problem !== null"
      :opens="reading.title"
      @open="reading.open"
    />
    <SensorLimitsDialog v-if="editing" :asset :sensor :cell @close="editing = false" />
    <BandsDialog v-if="defining" :asset-id="asset.id" @close="defining = false" />
  </PanelBox>
</template>

<style scoped>
.panel.trend {
  gap: 0;
  height: clamp(226px, 100vh - 540px, 440px);
  padding-block: 8px 4px;
  scroll-margin-bottom: 8px;
}
</style>
