<script setup lang="ts">
import ChoiceField from '../components/ChoiceField.vue'
import type { DateOrder } from './use-source-form.ts'

const order = defineModel<DateOrder | null>({ required: true })

const choices = [
  [null, 'Not stated'],
  ['day-first', 'Day first: 31/12/2024'],
  ['month-first', 'Month first: 12/31/2024'],
] as const
</script>

<template>
  <ChoiceField v-model="order" class="order" label="Order of day and month" :choices />
</template>

<style scoped>
.order {
  width: 230px;
}
</style>
