<script setup lang="ts">
import { scaleTitle, SURVEY_SCALES, type SurveyScale } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'

const scale = defineModel<SurveyScale | null>({ required: true })
const CHOICES = [null, ...(Object.keys(SURVEY_SCALES) as SurveyScale[])].map(
  (one) => [one, scaleTitle(one)] as const,
)
</script>

<template>
  <ChoiceField v-model="scale" label="Kind of parts" :choices="CHOICES" />
</template>
