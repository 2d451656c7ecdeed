<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import {
  CHECK_TITLES,
  checkLimits,
  checkValue,
  tenths,
  UNDER_A_THOUSAND,
  type SurveyScale,
} from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import LevelName from '../components/LevelName.vue'
import NumberField from '../components/NumberField.vue'
import PanelBox from '../components/PanelBox.vue'
import ScaleField from './ScaleField.vue'
import { useThermal } from './use-thermal.ts'

const thermal = useThermal()
const frame = computed(() => thermal.frame!)
const alone = computed(() => frame.value.alone!)

const statedC = computed(() => (alone.value.air?.from === 'typed' ? alone.value.air.celsius : null))
const airC = ref<number | null>(null)
watch([statedC, () => frame.value.frameId], () => (airC.value = statedC.value), { immediate: true })

const stateAir = (airC: number | null) =>
  thermal.change(() => api.thermal.stateAir({ frameId: frame.value.frameId, airC }))

/** An emptied field commits nothing by itself. */
const takeBackAir = () => airC.value === null && statedC.value !== null && stateAir(null)

const chooseScale = (scale: SurveyScale | null) =>
  thermal.change(() => api.survey.chooseScale({ frameId: frame.value.frameId, scale }))
</script>

<template>
  <PanelBox title="This picture">
    <template #header><LevelName class="pushed" :level="alone.level" /></template>
    <div class="halves">
      <ScaleField :model-value="frame.viewpoint.scale" @update:model-value="chooseScale" />
      <div @focusout="takeBackAir">
        <NumberField
          v-model="airC"
          label="Temperature of the air"
          unit="°C"
          :most="UNDER_A_THOUSAND"
          :placeholder="alone.air ? `${tenths(alone.air.celsius)}, marked` : 'Not stated'"
          @commit="stateAir"
        />
      </div>
    </div>
    <ul>
      <li v-for="check in alone.checks" :key="check.indicator">
        <p class="line">
          <span class="clipped"
            >{{ CHECK_TITLES[check.indicator] }}{{ check.place ? `: ${check.place}` : '' }}</span
          >
          <strong class="pushed number">{{ checkValue(check) }}</strong>
          <LevelName v-if="check.level > 0" :level="check.level" />
          <span v-else class="muted">Within</span>
        </p>
        <p class="small muted" title="Mild, Moderate and Fault lie above these">
          Limits {{ checkLimits(check) }} · {{ check.source }}
        </p>
      </li>
    </ul>
    <p v-if="alone.note && alone.note !== frame.rise!.note" class="small caution">
      {{ alone.note }}
    </p>
  </PanelBox>
</template>

<style scoped>
li {
  padding: 4px 0;
  border-top: 1px solid var(--line);
}
.line {
  display: flex;
  align-items: center;
  gap: 10px;
}
</style>
