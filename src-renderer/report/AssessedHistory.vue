<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, nextTick, ref, useTemplateRef } from 'vue'
import type { Labelling, StoredAssessment } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import { measuresOf, whenOf, type Measure } from '../trend/measures.ts'
import TrendControls from '../trend/TrendControls.vue'
import TrendPlot from '../trend/TrendPlot.vue'
import { useMeasure } from '../trend/use-measure.ts'
import AssessmentTable from './AssessmentTable.vue'

const { view, assessments } = defineProps<{ view: Labelling; assessments: StoredAssessment[] }>()
const table = useTemplateRef('table')
const current = ref<number | null>(null)
const onlyDiffering = ref(false)

const byId = computed(() => new Map(assessments.map((assessment) => [assessment.id, assessment])))
/** The same points as in the Label view, but with the model's level in place of the label. */
const assessed = computed(() => ({
  axis: view.axis,
  events: view.events,
  points: view.points.map((point) => {
    const { level = null, stopped = false } = byId.value.get(point.id) ?? {}
    return { ...point, level, levelOrigin: null, stopped: stopped || point.stopped }
  }),
}))

const differ = (label: unknown, answer: unknown) =>
  label !== null && answer !== null && label !== answer

const rows = computed(() =>
  view.points
    .flatMap((point, at) => {
      const assessment = byId.value.get(point.id)
      if (!assessment) return []
      const differs =
        differ(point.level, assessment.level) || differ(point.condition, assessment.condition)
      const row = { ...assessment, at, when: whenOf(point, view.points[0]), label: point, differs }
      return differs || !onlyDiffering.value ? [row] : []
    })
    .reverse(),
)

const confidence: Measure = {
  name: 'Confidence',
  unit: '%',
  of: ({ id }) => 100 * (byId.value.get(id)?.confidence ?? 0) || null,
}
// Measurements newer than the clustering have no score, and would seem to have fallen to nothing.
const { measures, measure, name, log } = useMeasure(() => [
  ...measuresOf(view).filter(({ isScore }) => !isScore || view.clustering!.newer === 0),
  confidence,
])

async function open(at: number) {
  current.value = at
  onlyDiffering.value &&= rows.value.some((row) => row.at === at)
  await nextTick()
  table.value!.turnTo(
    Math.max(
      0,
      rows.value.findIndex((row) => row.at === at),
    ),
  )
}
</script>

<template>
  <PanelBox title="Trend, as the model grades it">
    <template #header>
      <TrendControls v-model="name" v-model:log="log" :measures :points="assessed.points" />
    </template>
    <TrendPlot class="trend" :view="assessed" :measure :log :current @open="open" />
  </PanelBox>
  <PanelBox title="Assessments, latest first">
    <template #header
      ><span class="small muted"
        >The model has learned from the labelled ones; Train shows how it does on others.</span
      ><NCheckbox v-model:checked="onlyDiffering" class="pushed" size="small"
        >Only where the model and the label differ</NCheckbox
      >
    </template>
    <AssessmentTable v-if="rows.length > 0" ref="table" :rows :current />
    <p v-else class="muted">The model agrees with every label.</p>
  </PanelBox>
</template>

<style scoped>
.trend {
  height: clamp(190px, 28vh, 380px);
}
</style>
