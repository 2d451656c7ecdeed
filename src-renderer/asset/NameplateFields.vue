<script setup lang="ts">
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import type { Draft } from './set-up-draft.ts'

const nameplate = defineModel<Draft['nameplate']>({ required: true })
</script>

<template>
  <div class="nameplate">
    <TextField v-model="nameplate.make" label="Make" />
    <TextField v-model="nameplate.model" label="Model" />
    <TextField v-model="nameplate.serial" label="Serial number" />
    <NumberField v-model="nameplate.powerKw" label="Power" unit="kW" />
    <NumberField v-model="nameplate.volts" label="Voltage" unit="V" />
    <NumberField v-model="nameplate.amps" label="Current" unit="A" />
  </div>
</template>

<style scoped>
.nameplate {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 3fr)) repeat(3, minmax(0, 2fr));
  gap: 10px;
}
</style>
