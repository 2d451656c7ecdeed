<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import type { AnswerSheet } from '../../src-main/api/assessments.ts'
import { TARGETS } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import PanelBox from '../components/PanelBox.vue'
import TablePager from '../components/TablePager.vue'
import { measuresOf, whenOf, type Measure } from '../trend/measures.ts'
import type { Point, Sheet } from '../trend/sheet.ts'
import TrendControls from '../trend/TrendControls.vue'
import TrendPlot from '../trend/TrendPlot.vue'
import { useMeasure } from '../trend/use-measure.ts'
import AssessmentTable from './AssessmentTable.vue'
import { differs } from './differs.ts'

const PAGE_SIZE = 10

const { asset, view, answers } = defineProps<{
  asset: Asset
  view: Sheet
  answers: AnswerSheet
}>()
const current = ref<number | null>(null)
const onlyDiffering = ref(false)
const first = ref(0)

const places = computed(() => new Map(answers.id.map((id, at) => [id, at])))

function answerFor({ id }: Point) {
  const at = places.value.get(id)
  return at === undefined ? undefined : answers.states[answers.state[at]]
}

/** The same points as in the Label view, but with the model's level in place of the label. */
const assessed = computed(() => ({
  axis: view.axis,
  events: view.events,
  points: view.points.map((point) => {
    const { level = null, stopped = false } = answerFor(point) ?? {}
    return { ...point, level, levelOrigin: null, stopped: stopped || point.stopped }
  }),
}))

const targets = computed(() => TARGETS.filter((target) => asset.models[target] !== null))

function isDiffering(label: Point): boolean {
  const answer = answerFor(label)
  return answer !== undefined && differs(label, answer, targets.value)
}

/** Places among the points, latest first. */
const listed = computed(() =>
  [...view.points.keys()]
    .filter((at) => (onlyDiffering.value ? isDiffering : answerFor)(view.points[at]))
    .reverse(),
)
watch(onlyDiffering, () => (first.value = 0), { flush: 'sync' })
watch(listed, ({ length }) => first.value < length || (first.value = 0))

const rows = useLatest(
  () => listed.value.slice(first.value, first.value + PAGE_SIZE),
  async (shown) => {
    const { points } = view
    const page = await api.assessments.page({
      assetId: asset.id,
      measurementIds: shown.map((at) => points[at].id),
    })
    return shown.flatMap((at) => {
      const label = points[at]
      const assessment = page.find(({ id }) => id === label.id)
      return assessment
        ? { ...assessment, at, when: whenOf(label, points[0]), label, differs: isDiffering(label) }
        : []
    })
  },
  () => [view, answers],
)

const confidence: Measure = {
  name: 'Confidence',
  unit: '%',
  of: ({ id }) => answers.confidence[places.value.get(id)!] / 10 || null,
}
// Measurements newer than the clustering have no score, and would seem to have fallen to nothing.
const { measures, measure, name, log } = useMeasure(() => [
  ...measuresOf(view).filter(({ isScore }) => !isScore || view.clustering!.newer === 0),
  confidence,
])

function open(at: number) {
  current.value = at
  onlyDiffering.value &&= listed.value.includes(at)
  const row = Math.max(0, listed.value.indexOf(at))
  first.value = row - (row % PAGE_SIZE)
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
    <p v-if="listed.length === 0" class="muted">The model agrees with every label.</p>
    <template v-else>
      <AwaitedAnswer v-slot="{ answer }" :of="rows"
        ><div class="stack"><AssessmentTable :rows="answer" :current :kinds="answers.states" /></div
      ></AwaitedAnswer>
      <TablePager v-model="first" :count="listed.length" :page-size="PAGE_SIZE" />
    </template>
  </PanelBox>
</template>

<style scoped>
.trend {
  height: clamp(190px, 28vh, 380px);
}
</style>
