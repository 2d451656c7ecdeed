<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import {
  ALARM_KINDS,
  figure,
  LEVELS,
  UNDER_A_THOUSAND,
  type AlarmKind,
} from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import { useLive } from './use-live.ts'
import { allStated, copyOf } from './wording.ts'

const LEVEL_CHOICES = ([1, 2, 3] as const).map((level) => [level, LEVELS[level].name] as const)
const ZONE_CHOICES = [
  ['B', 'Zone B, which then counts as mild'],
  ['C', 'Zone C'],
  ['D', 'Zone D; C is still moderate'],
] as const

const live = useLive()
const limits = reactive(copyOf(live.setUp.limits))
const hysteresis = ref(Number(figure(100 * limits.hysteresis)))
const stated = computed(() => {
  const { change, temperatureK, persistence, velocityMmPerS } = limits
  return allStated(
    change ?? 0,
    temperatureK ?? 0,
    persistence,
    velocityMmPerS ?? 0,
    hysteresis.value,
  )
})

function check(kind: AlarmKind, on: boolean) {
  limits.off = on ? limits.off.filter((one) => one !== kind) : [...limits.off, kind]
}

const submit = () => live.save({ limits: { ...limits, hysteresis: hysteresis.value / 100 } })
</script>

<template>
  <FormDialog title="Alarm limits" confirm="Save" :submit :disabled="!stated">
    <p class="muted">
      A tick lets that kind raise an alarm; without it the level and the case still stand. The
      numbers are limits for all of this asset’s sensors, so
      <strong>they change its verdict</strong>
      too. One sensor’s own limits are edited in the Status view.
    </p>
    <div v-for="(title, kind) in ALARM_KINDS" :key="kind" class="halves limit">
      <NCheckbox :checked="!limits.off.includes(kind)" @update:checked="check(kind, $event)">
        {{ title }}
      </NCheckbox>
      <ChoiceField
        v-if="kind === 'level'"
        v-model="limits.level"
        label="Alarm from the level"
        :choices="LEVEL_CHOICES"
      />
      <ChoiceField
        v-else-if="kind === 'zone'"
        v-model="limits.zone"
        label="Alarm from"
        :choices="ZONE_CHOICES"
      />
      <NumberField
        v-else-if="kind === 'change'"
        v-model="limits.change"
        label="Mild above"
        unit="× baseline"
        :most="UNDER_A_THOUSAND"
        placeholder="Automatic"
      />
      <NumberField
        v-else-if="kind === 'velocity'"
        v-model="limits.velocityMmPerS"
        label="Mild above the baseline plus"
        unit="mm/s"
        :most="UNDER_A_THOUSAND"
        placeholder="Automatic"
      />
      <NumberField
        v-else-if="kind === 'temperature'"
        v-model="limits.temperatureK"
        label="Mild above a rise of"
        :most="UNDER_A_THOUSAND"
        unit="°C"
        placeholder="Automatic"
      />
      <p v-else class="muted">Dead, clipping, drifting, stuck or silent</p>
    </div>
    <div class="halves">
      <NumberField
        v-model="limits.persistence"
        label="Raise an alarm, or lower a level, after"
        unit="measurements"
      />
      <NumberField v-model="hysteresis" label="Lower it only this far below the limit" unit="%" />
    </div>
  </FormDialog>
</template>

<style scoped>
.limit {
  align-items: end;
}
</style>
