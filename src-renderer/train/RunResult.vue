<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Run } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import { go } from '../shell/route.ts'
import { capitalised, duration, shortMoment } from '../wording.ts'
import CommonSpace from './CommonSpace.vue'
import ConfusionMatrix from './ConfusionMatrix.vue'
import LearningCurves from './LearningCurves.vue'
import ScoreTable from './ScoreTable.vue'
import SensorRanking from './SensorRanking.vue'
import SensorTable from './SensorTable.vue'

/** More classes than this need the whole width for their matrix. */
const MOST_SIDE_BY_SIDE = 4

const { run } = defineProps<{ run: Run; assetId: number }>()
defineEmits<{ activate: [modelId: number] }>()

const details = computed(() => {
  const { preset, folds, seed, snrDb } = run.options
  return [
    shortMoment(run.startedAt),
    run.seconds !== null && `took ${duration(run.seconds)}`,
    preset && 'published preset',
    folds > 1 && `${folds} folds`,
    snrDb !== undefined && `noise at ${snrDb} dB`,
    `seed ${seed}`,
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
        <ScoreTable
          :results="run.outcome.results"
          :models="run.models"
          @activate="$emit('activate', $event)"
        />
        <p class="meaning">{{ run.outcome.meaning }}</p>
      </template>
      <NAlert v-else-if="run.message" type="error">{{ run.message }}</NAlert>
      <EmptyNote v-else
        >This run has made no model, so the asset’s model is as it was. Press Train to start
        another.</EmptyNote
      >
    </PanelBox>
    <template v-if="run.outcome">
      <div v-if="run.outcome.space && run.outcome.ranking" class="fusion">
        <CommonSpace :points="run.outcome.space" :classes="run.outcome.classes" />
        <SensorRanking :ranking="run.outcome.ranking" />
      </div>
      <PanelBox title="What it called each tested measurement">
        <div
          class="matrices"
          :class="run.outcome.classes.length > MOST_SIDE_BY_SIDE ? 'stack' : 'halves'"
        >
          <ConfusionMatrix
            v-for="result in run.outcome.results"
            :key="result.method"
            :result
            :classes="run.outcome.classes"
          />
        </div>
      </PanelBox>
      <SensorTable
        v-if="run.outcome.results[0].withoutSensor.length > 0"
        :results="run.outcome.results"
      />
      <PanelBox v-if="run.outcome.curves.length > 0" title="How the network learned">
        <LearningCurves :curves="run.outcome.curves" />
      </PanelBox>
    </template>
  </div>
</template>

<style scoped>
.meaning {
  padding: 8px 12px;
  border-left: 3px solid var(--accent);
  border-radius: 4px;
  background: var(--raised);
}
.fusion {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  gap: 10px;
}
.matrices {
  gap: 22px;
}
</style>
