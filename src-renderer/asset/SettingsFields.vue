<script setup lang="ts">
import { computed } from 'vue'
import { MACHINE_CLASSES, zoneLimitsOf, type MachineClass } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'

const rpm = defineModel<number | null>('rpm', { required: true })
const machineClass = defineModel<MachineClass | null>('machineClass', { required: true })

const CLASSES: [MachineClass | null, string][] = [
  [null, 'Not set'],
  ...Object.entries(MACHINE_CLASSES).map(([key, { title }]): [MachineClass, string] => [
    key as MachineClass,
    title,
  ]),
]

const limits = computed(() => {
  const zones = zoneLimitsOf({ machineClass: machineClass.value })
  if (!zones) return 'Without a class there is no ISO zone.'
  return `Its zone limits are ${zones.limits.join(', ')} mm/s, after ${zones.edition}.`
})
</script>

<template>
  <NumberField
    v-model="rpm"
    class="speed"
    label="Shaft speed"
    unit="rpm"
    hint="For files that state none."
  />
  <ChoiceField
    v-model="machineClass"
    class="size"
    label="ISO class"
    :choices="CLASSES"
    :hint="limits"
  />
</template>

<style scoped>
.speed {
  width: 150px;
}
.size {
  width: 270px;
}
</style>
