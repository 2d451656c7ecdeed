<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import ChoiceField from '../components/ChoiceField.vue'
import FieldFrame from '../components/FieldFrame.vue'
import { usualPeriods } from './period.ts'
import type { ReportSetUp, Subject } from './types.ts'
import { useReports } from './use-reports.ts'

const DAYS = { from: 'First day', to: 'Last day' }
const NOTES = {
  recommendations: ['Recommendations', 'What you advise, beyond what the report already says'],
  comments: ['Comments', 'What you saw, heard or did'],
}

const { subject, setUp } = defineProps<{ subject: Subject; setUp: ReportSetUp }>()
const draft = useReports().draftOf(subject)
const periods = usualPeriods()

const period = computed({
  get: () => periods.find(({ from, to }) => from === draft.from && to === draft.to)?.name,
  set(chosen) {
    const { from, to } = periods.find(({ name }) => name === chosen)!
    Object.assign(draft, { from, to })
  },
})
const periodChoices = computed(() => [
  ...periods.map(({ name }) => [name, name] as const),
  ...(period.value ? [] : [[undefined, 'The days below'] as const]),
])
const paper = computed({
  get: () => draft.paper ?? setUp.paper,
  set: (chosen) => (draft.paper = chosen),
})
</script>

<template>
  <div class="halves">
    <ChoiceField v-model="period" label="Period" :choices="periodChoices" />
    <ChoiceField v-model="paper" label="Paper" :choices="setUp.papers.map((one) => [one, one])" />
    <FieldFrame v-for="(label, end) in DAYS" :key="end" v-slot="{ id }" :label>
      <input :id v-model="draft[end]" type="date" max="9999-12-31" />
    </FieldFrame>
  </div>
  <FieldFrame v-for="([label, placeholder], note) in NOTES" :key="note" v-slot="{ id }" :label>
    <NInput
      v-model:value="draft[note]"
      type="textarea"
      size="small"
      :rows="5"
      :maxlength="setUp.most.noteCharacters"
      :placeholder
      :input-props="{ id }"
    />
  </FieldFrame>
</template>

<style scoped>
input {
  height: 28px;
  padding: 0 6px;
  border: 1px solid var(--edge);
  border-radius: 5px;
  background: var(--raised);
  color: inherit;
  font: inherit;
}
</style>
