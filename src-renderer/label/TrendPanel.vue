<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import { isWithin, type Span } from '../charts/scale.ts'
import PanelBox from '../components/PanelBox.vue'
import { measuresOf } from '../trend/measures.ts'
import TrendControls from '../trend/TrendControls.vue'
import TrendPlot from '../trend/TrendPlot.vue'
import { useMeasure } from '../trend/use-measure.ts'
import BoundaryHandles from './BoundaryHandles.vue'
import SelectionBar from './SelectionBar.vue'
import TrendBands from './TrendBands.vue'
import { useLabelling } from './use-labelling.ts'

const labelling = useLabelling()
const plot = useTemplateRef('plot')
const { measures, measure, name, log } = useMeasure(() => measuresOf(labelling.view))
const boundaries = computed(() =>
  measure.value.isScore ? labelling.view.clustering?.boundaries : undefined,
)

function brush(span: Span) {
  const { points } = labelling.view
  const first = points.findIndex(({ x }) => isWithin(x, span))
  if (first < 0) labelling.ends = null
  else
    labelling.select(
      first,
      points.findLastIndex(({ x }) => isWithin(x, span)),
    )
}

function step(event: KeyboardEvent) {
  const count = labelling.view.points.length
  const page = Math.ceil(count / 20)
  const steps: Record<string, number | undefined> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    PageUp: -page,
    PageDown: page,
    Home: -count,
    End: count,
  }
  const by = steps[event.key]
  if (event.key === 'Escape') labelling.ends = null
  if (!by) return
  event.preventDefault()
  const [anchor, current] = labelling.ends ?? [0, -1]
  labelling.select(event.shiftKey ? anchor : current + by, current + by)
}
</script>

<template>
  <PanelBox title="Trend">
    <template #header>
      <TrendControls v-model="name" v-model:log="log" :measures :points="labelling.view.points" />
    </template>
    <TrendPlot
      ref="plot"
      v-slot="{ scales, y }"
      class="trend"
      tabindex="0"
      role="group"
      aria-label="Trend: arrow keys move between measurements, and Shift selects a range"
      selects
      :view="labelling.view"
      :measure
      :log
      :current="labelling.current"
      :also-show="boundaries"
      :gutter="boundaries && 64"
      @open="labelling.select"
      @brush="brush"
      @keydown.self="step"
    >
      <TrendBands :scale="scales.x" />
      <BoundaryHandles
        v-if="boundaries"
        :boundaries
        :scale="scales.y"
        :span="y.span"
        :unit="measure.unit"
      />
    </TrendPlot>
    <SelectionBar @zoom="plot!.zoomTo($event)" />
  </PanelBox>
</template>

<style scoped>
.trend {
  height: clamp(220px, 100vh - 500px, 520px);
}
</style>
