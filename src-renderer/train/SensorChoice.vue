<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import type { Asset } from '../api/types.ts'

defineProps<{ sensors: Asset['sensors'] }>()
const leftOut = defineModel<string[]>({ required: true })

function setUsed(sensor: string, used: boolean) {
  const others = leftOut.value.filter((name) => name !== sensor)
  leftOut.value = used ? others : [...others, sensor]
}
</script>

<template>
  <div class="sensors" role="group" aria-label="Sensors">
    <p class="small muted">Sensors</p>
    <NCheckbox
      v-for="{ name, kind } in sensors"
      :key="name"
      :checked="!leftOut.includes(name)"
      :disabled="!leftOut.includes(name) && leftOut.length === sensors.length - 1"
      @update:checked="setUsed(name, $event)"
      >{{ name }} <span v-if="!name.includes(kind)" class="small muted">{{ kind }}</span></NCheckbox
    >
  </div>
</template>

<style scoped>
.sensors {
  display: grid;
  gap: 2px;
}
</style>
