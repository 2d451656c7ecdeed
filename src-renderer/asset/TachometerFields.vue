<script setup lang="ts">
import { computed } from 'vue'
import type { Asset } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import type { Draft } from './set-up-draft.ts'

const { sensors } = defineProps<{ sensors: Asset['sensors'] }>()
const draft = defineModel<Draft>({ required: true })

const channels = computed(() => sensors.filter(({ kind }) => kind === 'speed'))
const choices = computed(() => {
  const names = new Set(
    [...channels.value.map(({ name }) => name), draft.value.tachometer ?? []].flat(),
  )
  return [[null, 'None'] as const, ...[...names].map((name) => [name, name] as const)]
})
const givesPulses = computed(() => {
  const chosen = draft.value.tachometer
  return chosen !== null && channels.value.find(({ name }) => name === chosen)?.unit !== 'rpm'
})

function choose(sensor: string | null) {
  draft.value.tachometer = sensor
  draft.value.pulsesPerTurn = null
}
</script>

<template>
  <ChoiceField
    :model-value="draft.tachometer"
    class="channel"
    label="Tachometer"
    :choices
    :disabled="choices.length === 1"
    :hint="
      choices.length === 1
        ? 'It needs a channel of the kind “speed”.'
        : 'Its reading replaces a stated speed.'
    "
    @update:model-value="choose"
  />
  <NumberField
    v-if="givesPulses"
    v-model="draft.pulsesPerTurn"
    class="pulses"
    label="Pulses a turn"
  />
</template>

<style scoped>
.channel {
  width: 230px;
}
.pulses {
  width: 100px;
}
</style>
