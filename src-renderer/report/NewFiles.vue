<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { moment } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import RejectedFiles from '../sources/RejectedFiles.vue'
import SourceFields from '../sources/SourceFields.vue'
import { useSourceForm } from '../sources/use-source-form.ts'
import { useFileAssessments } from '../stores/file-assessments.ts'
import { useJobs } from '../stores/jobs.ts'
import AssessmentTable from './AssessmentTable.vue'

const { asset } = defineProps<{ asset: Asset }>()
const [jobs, files] = [useJobs(), useFileAssessments()]
const form = ref(useSourceForm(() => asset.lastImport.reading))

const top = useTemplateRef('top')
const answers = computed(() => files.latest(asset))
const rows = computed(() =>
  answers.value?.results.map((result, at) => ({
    ...result,
    at,
    when: result.time === null ? 'Undated' : moment(result.time),
  })),
)

watch(
  () => JSON.stringify(form.value.sources()),
  () => files.forget(asset),
)
watch(answers, (given) => given && top.value?.scrollIntoView(), { flush: 'post' })
</script>

<template>
  <div ref="top" class="stack">
    <PanelBox v-if="answers" title="Assessed files">
      <template #header
        ><span class="small muted">Not stored, and no part of the verdict above.</span></template
      >
      <AssessmentTable v-if="rows?.length" :rows />
      <p v-for="note in answers.notes" :key="note" class="small muted">{{ note }}</p>
      <RejectedFiles :rejected="answers.rejected" />
    </PanelBox>
    <PanelBox title="Files to assess">
      <template #header>
        <span class="small muted"
          >They are not stored. Use this asset’s sensor names:
          {{ asset.sensors.map(({ name }) => name).join(', ') }}.</span
        >
      </template>
      <SourceFields v-model="form" />
      <JobProgress v-if="files.busy.has(asset.id)" :job="jobs.find('assessFiles', asset.id)" />
      <div v-else-if="form.preview" class="row">
        <NButton
          type="primary"
          :disabled="form.missing !== null"
          @click="files.assess(asset, form.sources())"
          >Assess</NButton
        >
        <span class="muted" role="status">{{ form.missing }}</span>
      </div>
    </PanelBox>
  </div>
</template>
