<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import { ALARM_KINDS, figure, LEVELS, type AlarmKind } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import { useLive } from './use-live.ts'
import { allStated, copyOf } from './wording.ts'

const LEVEL_CHOICES = ([1, 2, 3] as const).map((level) => [level, LEVELS[level].name] as const)
const ZONE_CHOICES = (['B', 'C', 'D'] as const).map((zone) => [zone, `Zone ${zone}`] as const)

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
    <div v-for="(title, kind) in ALARM_KINDS" :key="kind" class="halves limit">
      <NCheckbox :checked="!limits.off.includes(kind)" @update:checked="check(kind, $event)">
        {{ title }}
      </NCheckbox>
      <ChoiceField
        v-if="kind === 'level'"
        v-model="limits.level"
        label="From the level"
        :choices="LEVEL_CHOICES"
      />
      <ChoiceField
        v-else-if="kind === 'zone'"
        v-model="limits.zone"
        label="From the zone"
        :choices="ZONE_CHOICES"
      />
      <NumberField
        v-else-if="kind === 'change'"
        v-model="limits.change"
        label="RMS above"
        unit="× baseline"
        placeholder="Automatic"
      />
      <NumberField
        v-else-if="kind === 'velocity'"
        v-model="limits.velocityMmPerS"
        label="Over the baseline by"
        unit="mm/s"
        placeholder="Automatic"
      />
      <NumberField
        v-else-if="kind === 'temperature'"
        v-model="limits.temperatureK"
        label="Rise above"
        unit="°C"
        placeholder="Automatic"
      />
      <p v-else class="muted">Dead, clipping, drifting or far too quiet</p>
    </div>
    <div class="halves">
      <NumberField v-model="limits.persistence" label="Raise and clear after" unit="measurements" />
      <NumberField v-model="hysteresis" label="Clear only this far below the limit" unit="%" />
    </div>
  </FormDialog>
</template>

<style scoped>
.limit {
  align-items: end;
}
</style>
