<script setup lang="ts">
import { CRITICALITIES, type Criticality } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { capitalised } from '../wording.ts'

const criticality = defineModel<Criticality | null>({ required: true })

const CHOICES = [
  [null, 'Not set'],
  ...CRITICALITIES.map((one) => [one, capitalised(one)] as const),
] as const
</script>

<template>
  <ChoiceField v-model="criticality" label="Criticality" :choices="CHOICES" />
</template>
