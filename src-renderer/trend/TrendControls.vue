<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import ChoiceField from '../components/ChoiceField.vue'
import type { Measure } from './measures.ts'
import type { Point } from './sheet.ts'
import TrendKey from './TrendKey.vue'

defineProps<{ measures: Measure[]; points: Point[] }>()
const name = defineModel<string>({ required: true })
const log = defineModel<boolean>('log', { required: true })
</script>

<template>
  <ChoiceField
    v-model="name"
    class="choice"
    label="Show"
    bare
    :choices="measures.map(({ name, unit }) => [name, `${name} (${unit})`])"
  />
  <NCheckbox v-model:checked="log" size="small">Log scale</NCheckbox>
  <TrendKey :points />
</template>

<style scoped>
.choice {
  max-width: 215px;
}
</style>
