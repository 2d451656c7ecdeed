<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, watch } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import DialogBox from '../components/DialogBox.vue'
import JobProgress from '../components/JobProgress.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useJobs } from '../stores/jobs.ts'
import DraftFields from './DraftFields.vue'
import IssuedReports from './IssuedReports.vue'
import LogoField from './LogoField.vue'
import PdfPages from './PdfPages.vue'
import type { Subject } from './types.ts'
import { useReports } from './use-reports.ts'

/** The preview waits for a pause in the typing. */
const PAUSE_MS = 700

const { subject } = defineProps<{ subject: Subject }>()
defineEmits<{ close: [] }>()
const [jobs, reports] = [useJobs(), useReports()]
const draft = reports.draftOf(subject)
const settled = ref({ ...draft })
const logoChanges = ref(0)
const saving = ref(false)
const outcome = ref('')
const listing = ref(false)

const setUp = useLatest(
  () => true,
  () => api.reports.setUp(),
  () => logoChanges.value,
)
const preview = useLatest(
  () => settled.value,
  (wanted) => reports.make(subject, wanted, true),
  () => logoChanges.value,
)
const job = () => (subject ? jobs.find('report', subject.id) : jobs.find('plantReport'))

watch(draft, (_now, _before, onOutdated) => {
  outcome.value = ''
  const timer = setTimeout(() => (settled.value = { ...draft }), PAUSE_MS)
  onOutdated(() => clearTimeout(timer))
})

async function save() {
  saving.value = true
  const id = await reports.save(subject)
  saving.value = false
  outcome.value = id ? `Kept in the history as report ${id}.` : ''
}
</script>

<template>
  <DialogBox
    :title="subject ? `Report on ${subject.name}` : 'Plant report'"
    :width="1240"
    @close="$emit('close')"
  >
    <div class="composer">
      <div class="stack form">
        <template v-if="setUp.answer">
          <DraftFields :subject :set-up="setUp.answer" />
          <LogoField :set-up="setUp.answer" @changed="logoChanges++" />
        </template>
        <WaitingNote v-else :of="setUp" />
        <div class="stack foot">
          <JobProgress v-if="job()" :job="job()" />
          <p v-else class="small muted" role="status">
            {{ outcome || 'Only a saved report is kept in the history.' }}
          </p>
          <div class="row">
            <NButton @click="listing = !listing">{{
              listing ? 'Back to the preview' : 'Issued reports'
            }}</NButton>
            <NButton class="pushed" type="primary" :loading="saving" @click="save"
              >Save PDF</NButton
            >
          </div>
        </div>
      </div>
      <div v-if="listing" class="stack list">
        <h2>Issued reports</h2>
        <IssuedReports :subject @reuse="listing = false" />
      </div>
      <AwaitedAnswer v-else v-slot="{ answer }" :of="preview">
        <PdfPages :pdf="answer.pdf" />
      </AwaitedAnswer>
    </div>
  </DialogBox>
</template>

<style scoped>
.composer {
  display: grid;
  grid-template: calc(96vh - 76px) / 310px minmax(0, 1fr);
  gap: 16px;
}
.form,
.list {
  padding: 2px;
  overflow-y: auto;
}
.foot {
  margin-top: auto;
}
</style>
