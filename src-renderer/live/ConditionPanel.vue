<script setup lang="ts">
import { computed, watch } from 'vue'
import { FAULT_TITLES, figure, percent, riseText } from '../../src-main/api/constants.ts'
import type { Examination } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import VerdictLevel from '../asset/VerdictLevel.vue'
import PanelBox from '../components/PanelBox.vue'
import { link } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import { exactMoment } from './wording.ts'

const { asset, found } = defineProps<{ asset: Asset; found: Examination | null }>()
const plant = usePlant()
const verdict = computed(() => asset.verdict)

// This view hears of a change sooner than the rest of the window does.
watch(
  () =>
    JSON.stringify([found?.level, found?.stopped, found?.findings.length, found?.faultySensors]),
  () => plant.refreshAsset(asset.id),
)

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
const notes = computed(() => {
  const { reasons, cautions } = verdict.value
  return found?.notes.filter((note) => note !== reasons[0] && !cautions.includes(note))
})
</script>

<template>
  <PanelBox title="Condition">
    <template #header>
      <a class="pushed small" :href="link('status', asset.id)">Sensors and trends</a>
    </template>
    <strong class="level"><VerdictLevel :verdict :size="13" /></strong>
    <p v-if="verdict.cause">
      <strong>{{ verdict.cause }}.</strong>
    </p>
    <p v-if="verdict.action">{{ verdict.action }}</p>
    <p v-if="verdict.level === null || verdict.overrule" class="muted">{{ verdict.reasons[0] }}</p>
    <p v-if="asset.sourceTrouble" class="small caution">{{ asset.sourceTrouble }}</p>
    <p v-for="caution in verdict.cautions" :key="caution" class="small caution">{{ caution }}</p>
  </PanelBox>
  <PanelBox title="Latest measurement">
    <template #header>
      <span v-if="found" class="pushed small muted">{{ exactMoment(found.time) }}</span>
    </template>
    <p v-if="!found" class="muted">
      Capture a measurement or start recording, and its values and findings show here.
    </p>
    <template v-else>
      <p v-if="found.stopped">
        <strong>Machine stopped.</strong> While it stands, no alarm is raised or cleared.
      </p>
      <p v-if="figures.length > 0">{{ figures.join(' · ') }}</p>
      <p v-for="one in found.findings" :key="one.fault" :title="one.summary">
        <strong>{{ FAULT_TITLES[one.fault] }}</strong> at {{ one.sensor }},
        <span class="muted">{{ Math.floor(100 * one.confidence) }}% confident</span>
      </p>
      <p v-for="{ sensor, problem } in found.faultySensors" :key="sensor" class="small caution">
        “{{ sensor }}” {{ problem }}.
      </p>
      <p v-for="note in notes" :key="note" class="small muted">{{ note }}</p>
    </template>
  </PanelBox>
</template>

<style scoped>
.level {
  font-size: 20px;
}
</style>
