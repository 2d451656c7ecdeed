<script setup lang="ts">
import { computed } from 'vue'
import { figure, indicatorFacts, type Indicator } from '../../src-main/api/constants.ts'
import { useLatest } from '../api/use-latest.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import FrameCanvas from '../thermal/FrameCanvas.vue'
import { useFrame } from '../thermal/use-frame.ts'
import { shortMoment } from '../wording.ts'
import MarkedSpectrum from './MarkedSpectrum.vue'
import type { Evidence, Point, Twin } from './types.ts'
import { useAhead } from './use-ahead.ts'

/** The reading itself: its spectrum, its thermal picture, or else the values that were logged. */
const { assetId, evidence, point } = defineProps<{
  assetId: number
  evidence: Evidence
  point: Point
  indicator: Indicator
  twin?: Twin
}>()
const ahead = useAhead()
const records = useLatest(
  () => ({ measurementId: point.measurementId }),
  (request) => ahead.records(assetId, request),
  () => ahead.revisionOf(assetId),
)
const frame = useFrame(
  () => point.frameId ?? undefined,
  () => 0,
)
const record = computed(() => records.current?.records.find(({ sensor }) => sensor === point.name))

/** Each sensor's first few, which are its overall values. */
const MOST_VALUES = 3

const rows = computed(() =>
  [point, ...evidence.sensors.filter(({ id }) => id !== point.id)].flatMap(
    ({ name, problem, indicators }) =>
      indicators.slice(0, MOST_VALUES).map((cell) => ({ name, problem, ...cell })),
  ),
)
const amount = (value: number | null, unit: string) =>
  value === null ? '–' : `${figure(value)} ${unit}`
</script>

<template>
  <PanelBox v-if="point.frameId !== null" title="Thermal picture">
    <template #header>
      <span v-if="point.time" class="small muted"
        >{{ point.name }}, {{ shortMoment(point.time) }}</span
      >
    </template>
    <FrameCanvas
      v-if="frame.current"
      class="frame"
      :picture="frame.current.picture"
      :label="`Thermal picture from ${point.name}`"
    />
    <WaitingNote v-else :of="frame" />
  </PanelBox>
  <WaitingNote v-else-if="!records.current" :of="records" />
  <MarkedSpectrum v-else-if="record?.kept" :asset-id :evidence :point :record :indicator :twin />
  <PanelBox v-else title="Latest values">
    <template #header>
      <span class="small muted">{{
        record
          ? 'This record’s samples are no longer kept.'
          : `“${point.name}” gave values, and no spectrum.`
      }}</span>
    </template>
    <div class="scrolling small">
      <table>
        <thead>
          <tr>
            <th>Sensor</th>
            <th>Indicator</th>
            <th class="number">Value</th>
            <th class="number">Baseline</th>
            <th>Level</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in rows" :key="`${row.name} ${row.indicator}`">
            <th scope="row">{{ row.name }}</th>
            <td>{{ indicatorFacts(row.indicator).title }}</td>
            <td class="number">{{ amount(row.value, row.unit) }}</td>
            <td class="number">{{ amount(row.baseline, row.unit) }}</td>
            <td v-if="row.problem" class="caution">Sensor failed since</td>
            <td v-else><LevelName :level="row.level" :size="9" /></td>
          </tr>
        </tbody>
      </table>
    </div>
  </PanelBox>
</template>

<style scoped>
.frame {
  flex: 1;
}
.scrolling {
  overflow-y: auto;
}
</style>
