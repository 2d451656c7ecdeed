<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import { whenOf } from '../trend/measures.ts'
import { fileName, whole } from '../wording.ts'
import IndicatorTable from './IndicatorTable.vue'
import LabelEvidence from './LabelEvidence.vue'
import RecordPlots from './RecordPlots.vue'
import { useLabelling } from './use-labelling.ts'

const labelling = useLabelling()
const point = computed(() =>
  labelling.current === null ? null : labelling.view.points[labelling.current],
)
const details = useLatest(
  () => point.value && { measurementId: point.value.id },
  async (request) => {
    const [{ file, history }, readings] = await Promise.all([
      api.measurements.get(request),
      api.analysis.records(request),
    ])
    return { file, history, readings }
  },
  () => point.value,
)
const file = computed(() => details.current?.file)

const preferred = ref('')
const records = computed(() => details.answer?.readings.records ?? [])
const sensors = computed(() => records.value.map(({ sensor }) => sensor))
const sensor = computed({
  get: () => (sensors.value.includes(preferred.value) ? preferred.value : sensors.value[0]),
  set: (name) => (preferred.value = name),
})
const record = computed(() => records.value.find((one) => one.sensor === sensor.value))
</script>

<template>
  <PanelBox v-if="point" :title="`Measurement ${whole(labelling.current! + 1)}`">
    <template #header>
      <span v-if="point.stopped">Stopped</span>
      <LevelName v-else :level="point.level" />
      <strong v-if="point.condition">{{ point.condition }}</strong>
      <strong v-if="point.excluded">Excluded</strong>
      <span v-if="point.flawed" class="small caution">Flawed record</span>
      <span class="about small muted clipped" :title="file ?? ''"
        >{{ whenOf(point, labelling.view.points[0]) }}{{ file ? ` · ${fileName(file)}` : '' }}</span
      >
      <ChoiceField
        v-if="sensor"
        v-model="sensor"
        label="Sensor"
        bare
        :choices="sensors.map((name) => [name, name])"
      />
    </template>
    <AwaitedAnswer v-slot="{ answer: { readings, history } }" :of="details"
      ><div class="stack">
        <RecordPlots v-if="record" :measurement-id="readings.measurementId" :record />
        <p v-if="point.pictureOnly" class="muted">
          It has no vibration or sound. Its picture is in the Thermal view.
        </p>
        <IndicatorTable :readings />
        <LabelEvidence :memberships="labelling.membershipsOf(point)" :history /></div
    ></AwaitedAnswer>
  </PanelBox>
  <PanelBox v-else title="Measurement">
    <EmptyNote
      >Click any point of the trend for its values, its plots and its label history.</EmptyNote
    >
  </PanelBox>
</template>

<style scoped>
.about {
  flex: 1;
}
</style>
