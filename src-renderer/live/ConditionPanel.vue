<script setup lang="ts">
import { computed } from 'vue'
import { actionFor, FAULT_TITLES, figure, percent, riseText } from '../../src-main/api/constants.ts'
import type { Examination } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useAnswer } from '../api/use-answer.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import { exactMoment } from './wording.ts'

const BASES = {
  model: 'by the model',
  baseline: 'by the rise over the baseline',
  zone: 'by the ISO zone',
  temperature: 'by the temperature rise',
  finding: 'by a finding',
}

const { found } = defineProps<{ found: Examination | null }>()
const settings = useAnswer(() => api.plant.settings())
const figures = computed(() =>
  found
    ? [
        found.condition,
        found.confidence !== null && `Confidence ${percent(found.confidence)}`,
        found.zone && `Zone ${found.zone}, ${figure(found.velocityMmPerS!)} mm/s`,
        found.change !== null && `${figure(found.change, 2)} × baseline`,
        found.temperatureRiseK !== null && riseText(found.temperatureRiseK),
      ].filter(Boolean)
    : [],
)
</script>

<template>
  <PanelBox title="Latest measurement">
    <template #header>
      <span v-if="found" class="pushed small muted">{{ exactMoment(found.time) }}</span>
    </template>
    <p v-if="!found" class="muted">
      Capture a measurement or start recording, and its level and findings show here.
    </p>
    <template v-else>
      <p>
        <strong v-if="found.stopped" class="level">Machine stopped</strong>
        <strong v-else class="level"><LevelName :level="found.level" :size="13" /></strong>
        <span v-if="found.basis" class="basis muted">{{ BASES[found.basis] }}</span>
      </p>
      <p v-if="found.stopped" class="muted">While it stands, no alarm is raised or cleared.</p>
      <p v-else-if="found.level && settings">{{ actionFor(found.level, settings) }}</p>
      <p v-if="figures.length > 0">{{ figures.join(' · ') }}</p>
      <p v-for="one in found.findings" :key="one.fault" :title="one.summary">
        <strong>{{ FAULT_TITLES[one.fault] }}</strong> at {{ one.sensor }},
        <span class="muted">{{ Math.floor(100 * one.confidence) }}% confident</span>
      </p>
      <p v-for="{ sensor, problem } in found.faultySensors" :key="sensor" class="small caution">
        “{{ sensor }}” {{ problem }}.
      </p>
      <p v-for="note in found.notes" :key="note" class="small muted">{{ note }}</p>
    </template>
  </PanelBox>
</template>

<style scoped>
.level {
  font-size: 20px;
}
.basis {
  margin-left: 8px;
}
</style>
