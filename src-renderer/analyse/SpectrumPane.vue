<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import { shadesOf } from '../bands/shades.ts'
import { spanOf } from '../charts/curve.ts'
import type { Mark } from '../charts/marks.ts'
import { isWithin, type Span } from '../charts/scale.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import BandPicker from './BandPicker.vue'
import CursorPlot from './CursorPlot.vue'
import { expectedMarks, type Cursors } from './cursors.ts'
import { spectrumFigure } from './figures.ts'
import MarkerChoices from './MarkerChoices.vue'
import OverlayChoice from './OverlayChoice.vue'
import PeakList from './PeakList.vue'
import SpectrumFields from './SpectrumFields.vue'
import SpeedFromCursor from './SpeedFromCursor.vue'
import type { SensorRecord } from './types.ts'
import { useBench } from './use-bench.ts'
import { useChoices } from './use-choices.ts'
import { useOverlay } from './use-overlay.ts'
import WaveformStrip from './WaveformStrip.vue'

const { record, kind } = defineProps<{ record: SensorRecord; kind: 'spectrum' | 'envelope' }>()
const [bench, choices] = [useBench(), useChoices()]
const plot = useTemplateRef('plot')

/** Both are kept from one measurement to the next, so that a line can be followed through time. */
const zoom = ref<Span | null>(null)
const cursors = ref<Cursors>({ first: null, second: null })

const settings = () => bench.settingsFor(kind)
const spectrum = useLatest(
  () => bench.source && { ...bench.source, display: choices.display, settings: settings() },
  api.analysis.spectrum,
  () => record.shaftHz,
)
const overlay = useOverlay(settings)
const figure = computed(
  () => spectrum.answer && spectrumFigure(spectrum.answer, choices, overlay.spectrum),
)

const bands = useLatest(() => ({ assetId: bench.assetId }), api.review.bandRanges)
const shades = computed(() =>
  kind === 'spectrum'
    ? shadesOf(bands.answer ?? [], { name: record.sensor, kind: record.kind }, record.shaftHz)
    : [],
)

const peaks = computed(() => spectrum.answer?.peaks.map(({ hz }) => hz) ?? [])
const peaksOnShow = computed(() =>
  peaks.value.filter((hz) => !zoom.value || isWithin(hz, zoom.value)),
)

const marks = computed(() => {
  const evidence = bench.marked?.sensor === record.sensor ? bench.marked.finding.evidence : null
  const belongs = (evidence?.spectrum === 'envelope') === (kind === 'envelope')
  const lines = evidence && belongs ? evidence.lines : []
  return [
    ...lines.map(({ label, hz }): Mark => ({ x: hz, label, kind: 'evidence' })),
    ...expectedMarks(record.markers.filter(({ family }) => choices.families.includes(family))),
  ]
})

watch([() => settings().maxHz, () => bench.marked?.finding], ([maxHz, finding], [oldHz]) => {
  if (finding || maxHz !== oldHz) zoom.value = null
})
// Another quantity or rate can end the spectrum below what was being looked at.
watch(figure, (shown) => {
  if (!shown) return
  const [, topHz] = spanOf(shown.curve)
  if (zoom.value && zoom.value[1] > topHz + shown.curve.step) zoom.value = null
  const { first, second } = cursors.value
  if (Math.max(first ?? 0, second ?? 0) > topHz) cursors.value = { first: null, second: null }
})
</script>

<template>
  <div class="pane">
    <SpectrumFields :record :envelope="kind === 'envelope'" />
    <AwaitedAnswer v-slot="{ answer }" :of="spectrum">
      <CursorPlot
        ref="plot"
        v-model:zoom="zoom"
        v-model:cursors="cursors"
        :label="kind === 'envelope' ? 'Envelope spectrum' : 'Spectrum'"
        :figure="figure!"
        :peaks
        :marks
        :shades
        :shaft-hz="answer.shaftHz"
      >
        <SpeedFromCursor
          v-if="cursors.first"
          :hz="cursors.first"
          :shaft-ratio="record.shaftRatio"
        />
      </CursorPlot>
    </AwaitedAnswer>
    <div>
      <p class="caption small muted">{{ spectrum.current?.caption }}</p>
      <p v-if="overlay.key" class="key small muted">{{ overlay.key }}</p>
      <div class="tools">
        <MarkerChoices :markers="record.markers" />
        <OverlayChoice />
      </div>
    </div>
    <div class="lower">
      <BandPicker v-if="kind === 'envelope'" />
      <p v-else-if="record.holds === 'spectrum'" class="small muted">
        The instrument gave this spectrum without its waveform, so there is no envelope, peak value
        or sound.
      </p>
      <AwaitedAnswer v-else v-slot="{ answer }" :of="bench.waveform">
        <WaveformStrip :waveform="answer" />
      </AwaitedAnswer>
      <PeakList
        v-if="figure"
        :class="{ outdated: !spectrum.current }"
        :peaks="peaksOnShow"
        :figure
        :shaft-hz="record.shaftHz"
        @choose="plot?.place($event)"
      />
    </div>
  </div>
</template>

<style scoped>
.pane {
  grid-template-rows: auto minmax(190px, 5fr) auto minmax(116px, 2fr);
}
.caption {
  min-height: 18px;
  margin: -6px 0 2px;
}
.tools {
  display: flex;
  align-items: center;
  gap: 10px;
}
.tools > :last-child {
  flex: none;
  margin-left: auto;
}
.key::before {
  content: '▬ ';
  color: var(--overlay);
}
.lower {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 240px;
  gap: 10px;
  padding-top: 6px;
  border-top: 1px solid var(--line);
}
</style>
