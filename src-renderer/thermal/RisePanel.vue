<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { degrees, priorityText, riseText, shortDayOrMoment } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import FigureTiles from '../components/FigureTiles.vue'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import { useThermal } from './use-thermal.ts'

const thermal = useThermal()
const rise = computed(() => thermal.frame!.rise!)

const figures = computed(() => ({
  'Over the baseline': rise.value.riseK === null ? '–' : riseText(rise.value.riseK),
  'Hottest over ambient': riseText(rise.value.overAmbientK),
}))

const baselineText = computed(() => {
  const { frameId, time, chosen } = rise.value.baseline!
  const place = `frame ${thermal.timeline!.ids.indexOf(frameId) + 1}`
  const when = time === null ? place : shortDayOrMoment(time)
  return `Baseline: ${when}, ${chosen ? 'your choice' : 'from the first frames'}.`
})

const choose = (chosen: boolean) =>
  thermal.change(() => api.thermal.chooseBaseline({ frameId: rise.value.frameId, chosen }))
</script>

<template>
  <PanelBox title="Temperature rise">
    <template #header><LevelName class="pushed" :level="rise.level" /></template>
    <FigureTiles :figures />
    <p v-if="rise.note" class="small caution">{{ rise.note }}</p>
    <p v-else>
      <strong>{{ priorityText(rise.priority) }}</strong>
      <span v-if="rise.level && rise.place?.name" class="place clipped"
        >At {{ rise.place.name }}</span
      >
    </p>
    <p v-if="rise.note && rise.ambientPriority" class="small">
      If the hottest part should be at room temperature, it has priority
      {{ rise.ambientPriority.priority }}.
    </p>
    <p class="small muted">
      Ambient: {{ degrees(rise.ambientC) }}, from
      {{ rise.ambientNamed ? 'your named region' : 'the coolest part of the picture' }}.
      <template v-if="rise.baseline">{{ baselineText }}</template>
    </p>
    <div class="row">
      <NButton
        size="tiny"
        :disabled="thermal.frame!.chosenBaselineId === rise.frameId"
        @click="choose(true)"
        >Use this frame as the baseline</NButton
      >
      <NButton v-if="thermal.frame!.chosenBaselineId" size="tiny" @click="choose(false)"
        >Use the first frames</NButton
      >
    </div>
  </PanelBox>
</template>

<style scoped>
.place {
  display: block;
}
</style>
