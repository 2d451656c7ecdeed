<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import type { Indicator } from '../../src-main/api/constants.ts'
import { expectedMarks } from '../analyse/cursors.ts'
import { spectrumFigure } from '../analyse/figures.ts'
import type { SensorRecord } from '../analyse/types.ts'
import { useLatest } from '../api/use-latest.ts'
import BandShades from '../bands/BandShades.vue'
import { shadesOf } from '../bands/shades.ts'
import CurvePlot from '../charts/CurvePlot.vue'
import PlotMarks from '../charts/PlotMarks.vue'
import type { Span } from '../charts/scale.ts'
import ChoiceField from '../components/ChoiceField.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useShortcuts } from '../shell/input.ts'
import { baselineIdOf, samePoint, spectrumRequest, viewsOf } from './plots.ts'
import type { Evidence, Point, Twin } from './types.ts'
import { useAhead } from './use-ahead.ts'

const { assetId, evidence, point, record, indicator, twin } = defineProps<{
  assetId: number
  evidence: Evidence
  point: Point
  record: SensorRecord
  indicator: Indicator
  /** Its spectrum stands in place of the baseline's. */
  twin?: Twin
}>()
const ahead = useAhead()
const zoom = ref<Span | null>(null)
const title = ref<string | null>(null)

const views = computed(() => viewsOf(evidence, point, record, indicator))
const view = computed(() => views.value.find((one) => one.title === title.value) ?? views.value[0])
watch(
  () => view.value.title,
  () => (zoom.value = null),
)
useShortcuts({
  s: () =>
    (title.value = views.value[(views.value.indexOf(view.value) + 1) % views.value.length].title),
})

const spectrumOf = (request: () => ReturnType<typeof spectrumRequest> | null) =>
  useLatest(
    request,
    (asked) => ahead.spectrum(assetId, asked),
    () => ahead.revisionOf(assetId),
  )
const spectrum = spectrumOf(() => spectrumRequest(view.value, view.value.measurementId, point.name))
const other = spectrumOf(() => {
  const theirs = twin && samePoint(twin, point)
  if (theirs) return spectrumRequest(view.value, theirs.measurementId, theirs.name)
  const id = baselineIdOf(point, view.value)
  return id === null ? null : spectrumRequest(view.value, id, point.name)
})
const figure = computed(
  () =>
    spectrum.current &&
    spectrumFigure(spectrum.current, { axis: 'hz', decibels: false }, other.current),
)

/** Without a finding, the set-up's own lines show where to look for one. */
const marks = computed(() => {
  const { marks: found, bandHz } = view.value
  const shaftHz = spectrum.current?.shaftHz
  const isFound = (hz: number) => found.some(({ x }) => Math.abs(x - hz) < 0.05 * hz)
  if (found.length > 0)
    return shaftHz && !isFound(shaftHz)
      ? [...found, { x: shaftHz, label: '1×', kind: 'expected' as const }]
      : found
  const bearing = bandHz ? record.markers.filter(({ family }) => family !== 'Shaft') : []
  const shaft = expectedMarks(record.markers.filter(({ family }) => family === 'Shaft'))
  return [
    ...bearing.map(({ hz, label }) => ({ x: hz, label, kind: 'expected' as const })),
    ...shaft.slice(0, 3),
  ]
})
const shades = computed(() =>
  view.value.bandHz ? [] : shadesOf(evidence.bands, point, spectrum.current?.shaftHz ?? null),
)
const ownName = computed(() => {
  if (view.value.measurementId !== point.measurementId) return 'When it was found'
  return point.problem ? 'Before the sensor failed' : 'Latest'
})
const otherName = computed(() => twin?.name ?? 'Baseline')
</script>

<template>
  <PanelBox class="spectrum" title="Spectrum">
    <template #header>
      <ChoiceField
        :model-value="view.title"
        label="Kind of spectrum"
        title="S steps through them"
        bare
        :choices="views.map(({ title }) => [title, title])"
        @update:model-value="title = $event"
      />
      <span class="pushed small key">{{ ownName }}</span>
      <span v-if="figure?.reference" class="small key other">{{ otherName }}</span>
      <span v-else-if="figure && !other.pending" class="small muted" :title="other.failure?.reason"
        >{{ otherName }}: no spectrum to compare</span
      >
    </template>
    <CurvePlot
      v-if="figure"
      v-slot="{ toPixel, shown }"
      v-model:zoom="zoom"
      class="plot"
      :label="`Spectrum at ${point.name}`"
      :figure
    >
      <BandShades :shades :shown :to-pixel />
      <PlotMarks :marks :shown :to-pixel />
    </CurvePlot>
    <WaitingNote v-else :of="spectrum" />
  </PanelBox>
</template>

<style scoped>
.panel.spectrum {
  gap: 0;
  padding-block: 8px 4px;
}
.plot {
  flex: 1;
}
.key::before {
  content: '▬ ';
  color: var(--accent);
}
.other::before {
  color: var(--overlay);
}
</style>
