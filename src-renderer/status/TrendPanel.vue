<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, ref } from 'vue'
import { indicatorFacts, type Indicator } from '../../src-main/api/constants.ts'
import { useChoices } from '../analyse/use-choices.ts'
import { api } from '../api/client.ts'
import type { Asset, SensorRow } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { go } from '../shell/route.ts'
import { useNotices } from '../stores/notices.ts'
import { isTemperature } from './indicator-option.ts'
import IndicatorPlot from './IndicatorPlot.vue'
import SensorLimitsDialog from './SensorLimitsDialog.vue'

const { asset, sensor } = defineProps<{ asset: Asset; sensor: SensorRow }>()
const indicator = defineModel<Indicator>({ required: true })
const [choices, notices] = [useChoices(), useNotices()]
const log = ref(false)
const editing = ref(false)

const cell = computed(() => sensor.indicators.find((one) => one.indicator === indicator.value)!)
const trend = useLatest(
  () => ({ assetId: asset.id, sensorId: sensor.id, indicator: indicator.value }),
  async (request) => ({ ...(await api.health.trend(request)), request }),
  () => asset,
)
const isCamera = computed(() => sensor.kind === 'thermal')

async function open(measurementId: number) {
  if (isCamera.value) return go('thermal', asset.id)
  const number = await notices.attempt(() =>
    api.analysis.numberOf({ assetId: asset.id, measurementId }),
  )
  if (!number) return
  choices.places[asset.id] = { number, sensor: sensor.name }
  go('analyse', asset.id)
}
</script>

<template>
  <PanelBox class="trend" :title="`Trend at ${sensor.name}`">
    <template #header>
      <ChoiceField
        v-model="indicator"
        label="Indicator"
        bare
        :choices="sensor.indicators.map((one) => [one.indicator, indicatorFacts(one.indicator).title])"
      />
      <NCheckbox v-if="!isTemperature(cell.unit)" v-model:checked="log" size="small"
        >Log scale</NCheckbox
      >
      <span class="pushed small muted">{{ cell.edited ? 'Your limits' : 'Automatic limits' }}</span>
      <NButton size="tiny" @click="editing = true">Edit limits…</NButton>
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
      :opens="isCamera ? 'Open the Thermal view' : 'Open in Analyse'"
      @open="open"
    />
    <SensorLimitsDialog v-if="editing" :asset :sensor :cell @close="editing = false" />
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
