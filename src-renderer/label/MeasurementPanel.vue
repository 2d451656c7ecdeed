<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import { useAnswer } from '../api/use-answer.ts'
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
const measurement = useAnswer(
  () => point.value && api.measurements.get({ measurementId: point.value.id }),
)

const preferred = ref('')
const sensors = computed(() => measurement.value?.waveforms.map(({ sensor }) => sensor) ?? [])
const sensor = computed({
  get: () => (sensors.value.includes(preferred.value) ? preferred.value : sensors.value[0]),
  set: (name) => (preferred.value = name),
})
</script>

<template>
  <PanelBox v-if="point" :title="`Measurement ${whole(labelling.current! + 1)}`">
    <template #header>
      <span v-if="point.stopped">Stopped</span>
      <LevelName v-else :level="point.level" />
      <strong v-if="point.condition">{{ point.condition }}</strong>
      <strong v-if="point.excluded">Excluded</strong>
      <span v-if="point.flawed" class="small caution">Flawed record</span>
      <span class="about small muted clipped" :title="measurement?.file ?? ''"
        >{{ whenOf(point, labelling.view.points[0])
        }}{{ measurement?.file ? ` · ${fileName(measurement.file)}` : '' }}</span
      >
      <ChoiceField
        v-if="sensor"
        v-model="sensor"
        label="Sensor"
        bare
        :choices="sensors.map((name) => [name, name])"
      />
    </template>
    <template v-if="measurement">
      <RecordPlots v-if="sensor" :measurement-id="measurement.id" :sensor />
      <p v-if="point.pictureOnly" class="muted">
        It has no vibration or sound. Its picture is in the Thermal view.
      </p>
      <IndicatorTable v-else :measurement :sensors="labelling.view.sensors" />
      <LabelEvidence :memberships="labelling.membershipsOf(point)" :history="measurement.history" />
    </template>
  </PanelBox>
  <PanelBox v-else title="Measurement">
    <EmptyNote
      >Click any point of the trend for its waveform, spectrum, indicators and label
      history.</EmptyNote
    >
  </PanelBox>
</template>

<style scoped>
.about {
  flex: 1;
}
</style>
