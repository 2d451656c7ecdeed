<script setup lang="ts">
import { NInput } from 'naive-ui'
import { reactive } from 'vue'
import { api } from '../api/client.ts'
import FieldFrame from '../components/FieldFrame.vue'
import FormDialog from '../components/FormDialog.vue'
import JobProgress from '../components/JobProgress.vue'
import { downloadPdf } from '../report/use-reports.ts'
import { useJobs } from '../stores/jobs.ts'

const NOTES = { recommendations: 'Recommendations', comments: 'Comments' }

/** `from` is the first day of the pictures that are listed. */
const { from } = defineProps<{ from?: string }>()
const jobs = useJobs()
const notes = reactive({ recommendations: '', comments: '' })

async function save() {
  const made = await jobs.run(async () => {
    const { paper } = await api.reports.setUp()
    return api.survey.report({ ...notes, from, paper })
  })
  if (made) downloadPdf('Infrared survey', made.pdf)
  return Boolean(made)
}
</script>

<template>
  <FormDialog title="Report of the survey" confirm="Save the PDF" :submit="save">
    <p class="muted">
      A summary of the listed viewpoints, and a page for each exception with its case’s diagnosis
      and recommendation. It is kept among the issued reports.
    </p>
    <FieldFrame v-for="(label, note) in NOTES" :key="note" v-slot="{ id }" :label>
      <NInput
        v-model:value="notes[note]"
        type="textarea"
        size="small"
        :rows="3"
        placeholder=""
        :input-props="{ id }"
      />
    </FieldFrame>
    <JobProgress v-if="jobs.find('surveyReport')" :job="jobs.find('surveyReport')" />
  </FormDialog>
</template>
