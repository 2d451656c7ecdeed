<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed } from 'vue'
import { meaningOfRun, whyUnscored } from '../../src-main/api/constants.ts'
import type { Run } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import { go } from '../shell/route.ts'
import { capitalised, counted, duration, METHOD_NAMES, shortMoment } from '../wording.ts'
import CommonSpace from './CommonSpace.vue'
import ConfusionMatrices from './ConfusionMatrices.vue'
import LearningCurves from './LearningCurves.vue'
import MachineTable from './MachineTable.vue'
import ScoreTable from './ScoreTable.vue'
import SensorRanking from './SensorRanking.vue'
import SensorTable from './SensorTable.vue'

const { run } = defineProps<{ run: Run; assetId: number }>()
defineEmits<{ activate: [modelId: number] }>()

const isUntested = computed(() =>
  run.outcome?.machines?.some(({ own, accuracy }) => own && !accuracy),
)

const isScored = computed(() => run.outcome !== null && !whyUnscored(run.outcome))

const details = computed(() => {
  const resumed = run.outcome?.resumed
  return [
    shortMoment(run.startedAt),
    run.seconds !== null && `took ${duration(run.seconds)}`,
    run.outcome &&
      (resumed
        ? `went on from an earlier run, with ${counted(resumed.changed, 'measurement')} changed`
        : 'started afresh'),
  ]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <div class="stack">
    <PanelBox
      :title="
        run.outcome ? `How good the ${run.target} model is` : `${capitalised(run.status)} run`
      "
    >
      <template #header>
        <span class="small muted">{{ details }}</span>
        <NButton
          v-if="run.models.some(({ active }) => active)"
          class="pushed"
          size="small"
          @click="go('report', assetId)"
          >See the verdict</NButton
        >
      </template>
      <template v-if="run.outcome">
        <NAlert v-if="isUntested" type="warning">
          This model was never tested on this machine. The scores are from other machines.
        </NAlert>
        <NAlert v-if="run.labelsChanged" type="info">
          The {{ run.target }} labels have changed since this run. Its models and scores are from
          the earlier ones: train again to learn the changes.
        </NAlert>
        <ScoreTable
          :outcome="run.outcome"
          :models="run.models"
          @activate="$emit('activate', $event)"
        />
        <p class="meaning">{{ meaningOfRun(run.outcome) }}</p>
        <p class="small muted">
          Learned from {{ run.outcome.sensors.join(', ') }}. Settings:
          {{ run.settings.join(', ') }}.
          <template v-if="!run.options.method"
            >The model was picked on a separate check, not by these scores.</template
          >
        </p>
      </template>
      <NAlert v-else-if="run.message" type="error">{{ run.message }}</NAlert>
      <EmptyNote v-else
        >This run has made no model, so the asset’s model is as it was. Press Train to start
        another.</EmptyNote
      >
    </PanelBox>
    <template v-if="run.outcome">
      <MachineTable
        v-if="run.outcome.machines"
        :machines="run.outcome.machines"
        :results="run.outcome.results"
      />
      <div v-if="run.outcome.space && run.outcome.ranking" class="fusion">
        <CommonSpace :points="run.outcome.space" :classes="run.outcome.classes" />
        <SensorRanking :ranking="run.outcome.ranking" :is-scored />
      </div>
      <ConfusionMatrices
        :results="run.outcome.results.map((one) => ({ ...one, name: METHOD_NAMES[one.method] }))"
        :classes="run.outcome.classes"
      />
      <SensorTable
        v-if="isScored && run.outcome.results[0].withoutSensor.length > 0"
        :results="run.outcome.results"
      />
      <PanelBox v-if="run.outcome.curves.length > 0" title="How the network learned">
        <LearningCurves :curves="run.outcome.curves" />
      </PanelBox>
    </template>
  </div>
</template>

<style scoped>
.fusion {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  gap: 10px;
}
</style>
